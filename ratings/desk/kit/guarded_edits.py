"""Keep Django's admin forms from overwriting a later change, or deleting a record in use."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import flatten_fieldsets, unquote
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db.models import PROTECT, ForeignObjectRel, Model
from django.forms import BaseForm, model_to_dict
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.text import capfirst

from ratings.desk.kit.pages import tell_and_go
from ratings.words import say

OPENED_AS = "opened_as"
"""The hidden field with the record's fingerprint from when its form was opened."""


def changed_meanwhile(request: HttpRequest) -> HttpResponse:
    """Refuse an outdated form, and open its page again."""
    message = say(
        "This was changed after you opened the page, so your form was not saved. "
        "Here it is as it stands now."
    )
    return tell_and_go(request, message, request.get_full_path(), messages.ERROR)


class GuardedEditsAdmin(admin.ModelAdmin):
    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        opened_as = request.POST.get(OPENED_AS)
        record = self.get_object(request, unquote(object_id)) if object_id and opened_as else None
        if (
            record is not None
            and self.has_view_or_change_permission(request, record)
            and opened_as != self._fingerprint(request, record)
        ):
            return changed_meanwhile(request)
        return super().changeform_view(request, object_id, *args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method == "POST":
            context[OPENED_AS] = request.POST.get(OPENED_AS)
        elif (record := context.get("original")) and self.has_change_permission(request, record):
            context[OPENED_AS] = self._fingerprint(request, record)
        inlines = (form for inline in context["inline_admin_formsets"] for form in inline.formset)
        for form in (context["adminform"].form, *inlines):
            _forbid_restoring(form)
        return super().render_change_form(request, context, *args, **kwargs)

    def _fingerprint(self, request: HttpRequest, record: Model) -> str:
        fields = flatten_fieldsets(self.get_fieldsets(request, record))
        state: list[object] = [model_to_dict(record, fields)]
        # A field that has become read-only would be dropped from the form without a word.
        state += [
            self.get_readonly_fields(request, record),
            self.has_change_permission(request, record),
        ]
        for inline in self.inlines:
            rows = inline.model._default_manager.filter(**{self.opts.model_name or "": record})
            state += rows.order_by("pk").values_list()
        return salted_hmac(OPENED_AS, repr(state), algorithm="sha256").hexdigest()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name the kinds of record that block a deletion. Django would load every such row."""
        if users := sorted(set(self._kinds_using(objs))):
            return [], {}, set(), users
        return super().get_deleted_objects(objs, request)

    def _kinds_using(self, records: Any) -> Iterator[str]:
        for relation in self.opts.get_fields(include_hidden=True):
            if isinstance(relation, ForeignObjectRel) and relation.on_delete is PROTECT:
                model: Any = relation.related_model
                rows = model._default_manager.filter(**{f"{relation.field.name}__in": records})
                if rows.exists():
                    yield capfirst(model._meta.verbose_name_plural)


def _forbid_restoring(form: BaseForm) -> None:
    """Turn autocomplete off, or Back would put old values into the freshly loaded form."""
    for field in form.fields.values():
        widget = field.widget
        if isinstance(widget, RelatedFieldWidgetWrapper):
            widget = widget.widget
        widget.attrs.setdefault("autocomplete", "off")
