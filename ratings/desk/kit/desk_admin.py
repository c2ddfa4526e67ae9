"""The base of every admin class, and the pages that can be added to one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse

from ratings.desk.kit.club_columns import ClubColumnsAdmin, hide_lacked_fields
from ratings.desk.kit.guarded_edits import GuardedEditsAdmin
from ratings.desk.kit.history import HistoryAdmin
from ratings.desk.kit.pages import tell_and_go, url_of
from ratings.web.forms import refusals_on
from ratings.web.paging import NearPaginator
from ratings.words import Message, say

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

View = TypeVar("View", bound=Callable[..., Any])
ActionResult = HttpResponse | Message
"""A message is shown on the record's page, or else on the list."""


@dataclass(frozen=True)
class Page:
    """Makes a DeskAdmin's method a page, with the URL name `admin:APP_MODEL_METHOD`.

    The method returns a response or a FormPage. A route that starts with `<pk>` gets the record
    as the argument after the request. With `button`, the list links to the page, or the page of
    each record for which it is `offered`. `readers` is a second permission, which opens the page
    but may not send its form.
    """

    route: str
    permission: str
    button: "StrOrPromise" = ""
    offered: Callable[[Any], object] = lambda record: True
    readers: str = ""

    def __call__(self, view: View) -> View:
        view.page = self  # type: ignore[attr-defined]
        return view

    def admits(self, user: Any, method: str | None = "GET") -> bool:
        reads = bool(self.readers) and method != "POST" and user.has_perm(self.readers)
        return reads or user.has_perm(self.permission)

    @property
    def of_a_record(self) -> bool:
        return self.route.startswith("<pk>")


class FormPage:
    """A form whose cleaned data is passed to `act`. A refusal is shown on the form.

    In the template's context, `title` defaults to the text of the button that leads here, and
    `button` to the title. It also knows `intro` (a paragraph) and `danger` (a red button).
    """

    def __init__(
        self,
        form_class: Callable[..., forms.BaseForm],
        act: Callable[[dict[str, Any]], ActionResult],
        initial: dict[str, Any] | None = None,
        template: str = "admin/desk/form.html",
        **context: Any,
    ) -> None:
        self.form_class, self.act, self.initial = form_class, act, initial
        self.template, self.context = template, context


class ButtonPage(FormPage):
    """A form with only a button."""

    def __init__(self, act: Callable[[], ActionResult], **options: Any) -> None:
        super().__init__(forms.Form, lambda data: act(), **options)


class DeskAdmin(GuardedEditsAdmin, HistoryAdmin, ClubColumnsAdmin):
    """Logs every edit, never counts a whole table, and takes further pages marked `@Page`."""

    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    forbidden: tuple[str, ...] = ()
    """Which of Django's add, change and delete pages are closed to everyone."""
    joined: tuple[str, ...] = ()
    """The relations that are fetched with each record, on every page."""
    deferred: tuple[str, ...] = ()
    """Large columns, which are fetched only when they are read."""

    def get_queryset(self, request: HttpRequest) -> Any:
        records = super().get_queryset(request).defer(*self.deferred)
        return records.select_related(*self.joined) if self.joined else records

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

    def show_form(
        self, request: HttpRequest, page: FormPage, title: object, record: Model | None = None
    ) -> HttpResponse:
        """Show the form or, if it was sent and is valid, run its action in a transaction."""
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        form, back = page.form_class(*sent, initial=page.initial), self.back_url(request, record)
        if form.is_valid():
            with refusals_on(form):
                with transaction.atomic():
                    outcome = page.act(form.cleaned_data)
                if isinstance(outcome, HttpResponse):
                    return outcome
                return tell_and_go(request, outcome, back)
        title = page.context.get("title", title)
        hide_lacked_fields(form)
        context = {"form": form, "button": title, "back": back} | page.context
        return self.show(request, page.template, title, record, **context)

    def back_url(self, request: HttpRequest, record: Any) -> str:
        """Return the address to which a form leads when it is done or cancelled."""
        return url_of(record) if record else self.list_url()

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
                return tell_and_go(request, gone, self.list_url(), messages.ERROR)
            answer = getattr(self, name)(request, *record, **arguments)
            if isinstance(answer, FormPage):
                return self.show_form(request, answer, page.button, *record)
            return answer

        view.page = page  # type: ignore[attr-defined]
        return self.admin_site.admin_view(view)


class ReadOnlyAdmin(DeskAdmin):
    """For records that change only through their pages' actions, or not at all."""

    forbidden: tuple[str, ...] = ("add", "change", "delete")
