from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from ratings.tournaments.voiding import LONGEST_REASON


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=LONGEST_REASON, widget=forms.Textarea({"rows": 3})
    )


def autocomplete(model: type[Model], relation: str, **options: Any) -> Any:
    """Return a search field for the model that `relation` points to."""
    field: Any = model._meta.get_field(relation)
    widget = AutocompleteSelect(field, admin.site)
    return forms.ModelChoiceField(field.related_model.objects.all(), widget=widget, **options)
