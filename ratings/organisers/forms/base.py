"""What the organisers' forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext

from ratings.words import Refusal


class DayField(forms.DateField):
    """The browser's own date picker, which takes and gives ISO dates in every language."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"), **kwargs)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not 1800 <= value.year <= 2200:
            raise forms.ValidationError(gettext("That year is not likely. Check the date."))


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal as an error of the form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, refusal.message.text(gettext))
