"""Old and new values, as the log keeps them under "values", and as pages show them."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.apps import apps
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.core.exceptions import FieldDoesNotExist
from django.db.models import BinaryField, Model, QuerySet
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Change
from ratings.players.models import Player
from ratings.words import Message

Values = dict[str, tuple[Any, Any]]
MASKED = "•••"
LABELS = {
    "fide_rating": _("FIDE standard"),
    "fide_rapid_rating": _("FIDE rapid"),
    "fide_blitz_rating": _("FIDE blitz"),
    "national_rating": _("rating in own country"),
    "reason": _("reason"),
    "club": _("club"),
    "note": _("Remark"),
    "added": _("Added"),
    "corrected": _("Corrected"),
    "dropped": _("Dropped"),
    "left_out": _("left out"),
    "valid_from": _("applies from"),
    "rule_set": _("rule set"),
    "options": _("options"),
    "calendar": _("calendar"),
    "line": _("Conversion"),
}
LINKS = {
    "report": ("tournaments_report", _("report")),
    "player": ("players_player", _("player")),
    "from_player": ("players_player", _("from this player")),
    "to_player": ("players_player", _("to this player")),
    "replaces": ("lists_adjustment", _("replaces this adjustment")),
}
"""Details that hold a primary key. They become links, since it would look like a member id."""
LISTS_OF_IDS = {"games", "adjustments"}


def form_values(form: forms.BaseForm, added: bool) -> Values:
    if isinstance(form, AdminPasswordChangeForm):
        return {"password": (None, MASKED)}
    names = form.fields if added else form.changed_data
    pairs = {
        name: (
            None if added else _field_value(form.fields[name], form[name].initial),
            _field_value(form.fields[name], form.cleaned_data.get(name)),
        )
        for name in names
    }
    return {name: pair for name, pair in pairs.items() if any(pair) or not added}


def inline_values(formset: Any) -> Iterator[Values]:
    """Yield the old and new text of each inline row that was added, changed or deleted."""
    accessor = formset.fk.remote_field.get_accessor_name()
    for form in formset.forms:
        deleted = form in formset.deleted_forms
        stored = form in formset.initial_forms
        if form.has_changed() and (stored or not deleted):
            old = _row(form, form.initial) if stored else None
            yield {accessor: (old, None if deleted else _row(form, form.cleaned_data))}


def last_values(record: Model) -> Values:
    fields = [field for field in record._meta.concrete_fields if field.editable]
    return {
        field.name: (value, None)
        for field in fields
        if not isinstance(field, BinaryField) and field.name not in ("id", "password")
        if (value := _plain(getattr(record, field.name)))
    }


def _row(form: Any, values: Mapping[str, Any]) -> str:
    names = [field.name for field in form.visible_fields() if field.name != "DELETE"]
    return ", ".join(str(_field_value(form.fields[n], values.get(n)) or "…") for n in names)


def _field_value(field: forms.Field, value: Any) -> Any:
    if isinstance(field.widget, forms.PasswordInput):
        return MASKED if value else None
    if isinstance(field, forms.FileField):
        return getattr(value, "name", None)
    if isinstance(field, forms.ModelChoiceField) and isinstance(value, int | str) and value:
        value = field.queryset.model._default_manager.filter(pk=value).first()  # type: ignore[union-attr]
    return _plain(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Player):  # By id, so that a name stands only in that player's history.
        return value.member_id
    if isinstance(value, list | tuple | QuerySet):
        return ", ".join(str(_plain(each)) for each in value)
    return value if value is None or isinstance(value, int | float) else str(value)


def shown_details(change: Change) -> list[dict[str, Any]]:
    """Return a change's details, each a `label` with `old` and `new`, a `value` or a `url`."""
    details = dict(change.details)
    values = details.pop("values") if isinstance(details.get("values"), dict) else {}
    if isinstance(details.get("old"), dict) and isinstance(details.get("new"), dict):
        old, new = details.pop("old"), details.pop("new")
        values = {name: (old.get(name), new[name]) for name in new if old.get(name) != new[name]}
    return shown_values(change.subject_type, values) + [
        _shown_detail(change.subject_type, name, value)
        for name, value in details.items()
        if value not in (None, "") and name not in LISTS_OF_IDS
    ]


def _shown_detail(model_label: str, name: str, value: Any) -> dict[str, Any]:
    if name in LINKS:
        page, label = LINKS[name]
        return {"label": capfirst(str(label)), "url": reverse(f"admin:{page}_change", args=[value])}
    return {"label": label_of(model_label, name), "value": _shown(value)}


def shown_values(model_label: str, values: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [
        {"label": label_of(model_label, name), "old": _shown(old), "new": _shown(new)}
        for name, (old, new) in values.items()
        if old is not None or new is not None
    ]


def label_of(model_label: str, name: str) -> str:
    try:
        field: Any = apps.get_model(model_label)._meta.get_field(name)
    except (LookupError, ValueError, FieldDoesNotExist):
        return capfirst(str(LABELS.get(name, name.replace("_", " "))))
    label = getattr(field, "verbose_name", None) or field.related_model._meta.verbose_name_plural
    return capfirst(str(label))


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if isinstance(value, dict) and value.keys() == {"template", "values"}:
        return Message.from_json(value).text(gettext)
    if isinstance(value, dict):
        return ", ".join(f"{name}={each}" for name, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    return "" if value is None else str(value)
