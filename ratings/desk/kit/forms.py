from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from ratings.base.named import NAME_FIELDS
from ratings.tournaments.voiding import LONGEST_REASON

NAMES_FIELDSET: Any = (
    _("Name in each language"),
    {
        "fields": list(NAME_FIELDS.values()),
        "description": _(
            "Empty: readers get the name above. Built-in names, such as Standard, are translated."
        ),
    },
)


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=LONGEST_REASON, widget=forms.Textarea({"rows": 3})
    )


def autocomplete(model: type[Model], relation: str, **options: Any) -> Any:
    """Return a search field for the model that `relation` points to."""
    field: Any = model._meta.get_field(relation)
    widget = AutocompleteSelect(field, admin.site)
    return forms.ModelChoiceField(field.related_model.objects.all(), widget=widget, **options)
