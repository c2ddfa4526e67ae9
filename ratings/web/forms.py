"""What the organisers' forms and the desk's share."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django import forms
from django.contrib import messages
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest
from django.utils.translation import gettext

from ratings.base.commands import EARLIEST_YEAR, LATEST_YEAR
from ratings.words import Refusal


class DayField(forms.DateField):
    """A date field that uses the browser's own date picker."""

    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [
        MinValueValidator(date(EARLIEST_YEAR, 1, 1)),
        MaxValueValidator(date(LATEST_YEAR, 12, 31)),
    ]


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal as an error of the form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, refusal.message.text(gettext))


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """Show a refusal as an error message on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message.text(gettext))
