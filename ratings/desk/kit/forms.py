from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

LONGEST_REASON = 500


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=LONGEST_REASON, widget=forms.Textarea({"rows": 3})
    )


def autocomplete(model: type[Model], relation: str, **options: Any) -> Any:
    """A field that searches among what that model's relation points to."""
    field: Any = model._meta.get_field(relation)
    widget = AutocompleteSelect(field, admin.site)
    return forms.ModelChoiceField(field.related_model.objects.all(), widget=widget, **options)
