"""What the rating officer's pages share."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html

from ratings.desk.jobs.corrections import start_check
from ratings.desk.kit.desk_admin import ReadOnlyAdmin
from ratings.desk.kit.pages import tell_and_go, url_of, user_of
from ratings.words import Message

MAY_PUBLISH = "lists.add_edition"


class RecordPageAdmin(ReadOnlyAdmin):
    """A record that has a page of its own in place of Django's form."""

    def record_page(self, request: HttpRequest, record: Any) -> HttpResponse:
        raise NotImplementedError

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request) or request.method == "POST":
            raise PermissionDenied
        return self.record_page(request, self.record_or_404(request, object_id))


def changed(
    request: HttpRequest, message: Message, record: Model, *, published: bool
) -> HttpResponseRedirect:
    """Confirm a change and go to the record, or to the corrections if it is `published`."""
    leads_on = published and request.user.has_perm("lists.view_edition")
    onward = start_check(user_of(request)) if leads_on else record
    return tell_and_go(request, message, url_of(onward))


def link(record: Model, text: object = None, page_name: str = "change") -> str:
    return format_html('<a href="{}">{}</a>', url_of(record, page_name), text or record)


def link_to_list(model: type[Model], text: object, **query: Any) -> str:
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
    return format_html('<a href="{}">{}</a>', reverse(name, query=query), text)
