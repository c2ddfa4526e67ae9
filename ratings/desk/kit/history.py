"""Write the admin's edits to the change log, and show that as each record's history."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext

from ratings.base.changes import changes_of, record_change
from ratings.desk.kit.pages import user_of
from ratings.desk.kit.values import Values, form_values, inline_values, last_values, shown_details
from ratings.web.paging import counted_page
from ratings.words import Message, say

CHANGES_A_PAGE = 100


class HistoryAdmin(admin.ModelAdmin):
    def history_subject(self, record: Any) -> Model:
        """Return the record under which this one's changes are logged."""
        return record

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        rows = [values for formset in formsets or [] for values in inline_values(formset)]
        return [form_values(form, add), *rows]

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        own, *rows = message
        self._log(request, obj, say("Added: {kind}.", kind=self._kind()), own)
        self.log_change(request, obj, rows)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        for values in filter(None, message):
            self._log(request, obj, say("Changed: {kind}.", kind=self._kind()), values)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for record in queryset:
            what = say("Deleted: {kind}.", kind=self._kind())
            self._log(request, record, what, last_values(record))

    def _kind(self) -> Message:
        return Message(self.opts.verbose_name_raw)

    def _log(self, request: HttpRequest, record: Model, what: Message, values: Values) -> None:
        record_change(user_of(request), self.history_subject(record), what, values=values)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        record = self.record_or_404(request, object_id)
        if not self.has_view_or_change_permission(request, record):
            raise PermissionDenied
        shown = counted_page(request, changes_of(self.history_subject(record)), CHANGES_A_PAGE)
        lines = [(change, shown_details(change)) for change in shown]
        title = gettext("History")
        return self.show(request, "admin/desk/history.html", title, record, lines=lines, page=shown)

    def record_or_404(self, request: HttpRequest, key: str) -> Any:
        record = self.get_object(request, unquote(key))
        if record is None:
            raise Http404
        return record

    def show(
        self,
        request: HttpRequest,
        template: str,
        title: object,
        record: Model | None = None,
        /,
        **context: Any,
    ) -> TemplateResponse:
        """Render a desk page. Its template must extend admin/desk/page.html."""
        request.current_app = self.admin_site.name
        frame = {"opts": self.opts, "title": title, "record": record, "subtitle": record}
        site = self.admin_site.each_context(request)
        return TemplateResponse(request, template, site | frame | context)
