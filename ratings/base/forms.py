"""What the organisers' forms and the desk's share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.utils.translation import gettext

from ratings.words import Refusal


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal as an error of the form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, refusal.message.text(gettext))
