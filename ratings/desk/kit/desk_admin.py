"""The base of every admin class."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext

from ratings.desk.kit.forms import ReasonForm
from ratings.desk.kit.guarded_edits import GuardedEditsAdmin
from ratings.desk.kit.history import HistoryAdmin
from ratings.desk.kit.pages import Page, tell, url_of
from ratings.web.paging import NearPaginator
from ratings.words import Message, Refusal, say

ActionResult = HttpResponse | Message
"""A message is shown on the record's page, or else on the list."""


class DeskAdmin(GuardedEditsAdmin, HistoryAdmin):
    """Logs every edit, never counts a whole table, and takes further pages marked `@page`."""

    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    forbidden: tuple[str, ...] = ()
    """Which of Django's add, change and delete pages are closed to everyone."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return "add" not in self.forbidden and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return "change" not in self.forbidden and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return "delete" not in self.forbidden and super().has_delete_permission(request, obj)

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> NearPaginator:
        return NearPaginator(
            queryset, per_page, request.GET.get("p") or request.GET.get("page", "")
        )

    def form_page(
        self,
        request: HttpRequest,
        form_class: Callable[..., forms.BaseForm],
        act: Callable[[dict[str, Any]], ActionResult],
        *,
        title: object,
        button: object,
        record: Model | None = None,
        initial: dict[str, Any] | None = None,
        template: str = "admin/desk/form.html",
        back: str = "",
        **context: Any,
    ) -> HttpResponse:
        """Show a form, and pass its cleaned data to `act`. A refusal is shown on the form.

        The template also knows `intro` (a paragraph) and `danger` (a red button).
        """
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        form = form_class(*sent, initial=initial)
        back = back or (url_of(record) if record else self.list_url())
        if form.is_valid():
            try:
                with transaction.atomic():
                    outcome = act(form.cleaned_data)
            except Refusal as refusal:
                form.add_error(None, refusal.message.text(gettext))
            else:
                if isinstance(outcome, HttpResponse):
                    return outcome
                tell(request, outcome)
                return HttpResponseRedirect(back)
        context |= {"form": form, "button": button, "back": back}
        return self.show(request, template, title, record, **context)

    def confirm_page(
        self, request: HttpRequest, act: Callable[[str], ActionResult], **page: Any
    ) -> HttpResponse:
        """Show a `form_page` that asks only for a reason, and pass that to `act`."""
        return self.form_page(request, ReasonForm, lambda data: act(data["reason"]), **page)

    def button_page(
        self, request: HttpRequest, act: Callable[[], ActionResult], title: object, **page: Any
    ) -> HttpResponse:
        """Show a `form_page` with only a button, which by default repeats the title."""
        page.setdefault("button", title)
        return self.form_page(request, forms.Form, lambda data: act(), title=title, **page)

    def list_url(self) -> str:
        return reverse(f"admin:{self._url_name('changelist')}")

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(page.route, self._guarded(name, page), name=self._url_name(name))
            for name, page in self._pages().items()
        ]
        return own + super().get_urls()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        buttons = [
            (page.button, reverse(f"admin:{self._url_name(name)}"))
            for name, page in self._buttons(request).items()
            if not page.of_a_record
        ]
        title = str(self.opts.verbose_name_plural)
        context = {"buttons": buttons, "title": title[:1].upper() + title[1:]}
        return super().changelist_view(request, context | (extra_context or {}))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if record := context.get("original"):
            context["buttons"] = self.record_buttons(request, record)
        return super().render_change_form(request, context, *args, **kwargs)

    def record_buttons(self, request: HttpRequest, record: Model) -> list[tuple[Any, str]]:
        """Return the label and address of each page that this user is offered for the record."""
        return [
            (page.button, url_of(record, name))
            for name, page in self._buttons(request).items()
            if page.of_a_record and page.offered(record)
        ]

    def _url_name(self, name: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{name}"

    def _pages(self) -> dict[str, Page]:
        return {
            name: method.page
            for ancestor in reversed(type(self).__mro__)
            for name, method in vars(ancestor).items()
            if isinstance(getattr(method, "page", None), Page)
        }

    def _buttons(self, request: HttpRequest) -> dict[str, Page]:
        return {
            name: page
            for name, page in self._pages().items()
            if page.button and request.user.has_perm(page.permission)
        }

    def _guarded(self, name: str, page: Page) -> Callable[..., HttpResponse]:
        def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not page.admits(request.user, request.method):
                raise PermissionDenied
            try:
                key = [arguments.pop("pk")] if page.of_a_record else []
                record = [self.record_or_404(request, each) for each in key]
            except Http404:
                if request.method != "POST":
                    raise
                gone = say("That record no longer exists, so nothing was done.")
                tell(request, gone, messages.ERROR)
                return HttpResponseRedirect(self.list_url())
            return getattr(self, name)(request, *record, **arguments)

        view.page = page  # type: ignore[attr-defined]
        return self.admin_site.admin_view(view)


class ReadOnlyAdmin(DeskAdmin):
    """For records that change only through their pages' actions, or not at all."""

    forbidden: tuple[str, ...] = ("add", "change", "delete")
