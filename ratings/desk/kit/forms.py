from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from ratings.base.commands import EARLIEST_YEAR, LATEST_YEAR

LONGEST_REASON = 500


class DayField(forms.DateField):
    """With the browser's own date picker."""

    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [
        MinValueValidator(date(EARLIEST_YEAR, 1, 1)),
        MaxValueValidator(date(LATEST_YEAR, 12, 31)),
    ]


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=LONGEST_REASON, widget=forms.Textarea({"rows": 3})
    )


def autocomplete(model: type[Model], relation: str, **options: Any) -> Any:
    """A field that searches among what that model's relation points to."""
    field: Any = model._meta.get_field(relation)
    widget = AutocompleteSelect(field, admin.site)
    return forms.ModelChoiceField(field.related_model.objects.all(), widget=widget, **options)
