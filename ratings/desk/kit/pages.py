"""The `@page` decorator, which adds pages to an admin class, and helpers for them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, cast

from django.contrib import messages
from django.contrib.admin.utils import quote
from django.contrib.auth.models import User
from django.db.models import Model
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext

from ratings.base.jobs import jobs_of, start_once
from ratings.base.models import Job
from ratings.words import Message

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Page:
    route: str
    permission: str
    button: "StrOrPromise"
    offered: Callable[[Any], object]
    readers: str

    def admits(self, user: Any, method: str | None = "GET") -> bool:
        reads = bool(self.readers) and method != "POST" and user.has_perm(self.readers)
        return reads or user.has_perm(self.permission)

    @property
    def of_a_record(self) -> bool:
        return self.route.startswith("<pk>")


def page(
    route: str,
    permission: str,
    button: "StrOrPromise" = "",
    offered: Callable[[Any], object] = lambda record: True,
    readers: str = "",
) -> Callable[[View], View]:
    """Make a DeskAdmin's method a page, with the URL name `admin:APP_MODEL_METHOD`.

    A route that starts with `<pk>` gets the record as the argument after the request. With
    `button`, the list links to the page, or the page of each record for which it is `offered`.
    `readers` is a second permission, which opens the page but may not send its form.
    """

    def mark(view: View) -> View:
        view.page = Page(route, permission, button, offered, readers)  # type: ignore[attr-defined]
        return view

    return mark


def url_of(record: Model, page_name: str = "change") -> str:
    name = f"admin:{record._meta.app_label}_{record._meta.model_name}_{page_name}"
    return reverse(name, args=[quote(record.pk)])


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def tell(request: HttpRequest, message: Message, level: int = messages.SUCCESS) -> None:
    messages.add_message(request, level, message.text(gettext))


def run_as_job(
    request: HttpRequest, task: Callable[..., Any], title: Message, **arguments: Any
) -> HttpResponseRedirect:
    """Start the job and go to its page, which shows the progress, or the problem.

    When it is done, that page goes on to the result's "url" and shows its "message" (a Message's
    JSON), if the result is a dictionary that has them.
    """
    job = start_once(task, title, user_of(request), **arguments)
    return HttpResponseRedirect(url_of(job))


def result_of(task: Callable[..., Any], key: int) -> Any:
    """Return the finished job of that task and id, or raise Http404."""
    return get_object_or_404(jobs_of(task), pk=key, state=Job.State.DONE)
