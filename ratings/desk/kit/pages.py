"""Shortcuts for the desk's pages: addresses, messages and jobs."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib import messages
from django.contrib.admin.utils import quote
from django.contrib.auth.models import User
from django.db.models import Model
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext

from ratings.base.jobs import jobs_of, start_once
from ratings.base.mail import sends_mail
from ratings.base.models import Job
from ratings.words import Message, joined, say


def url_of(record: Model, page_name: str = "change") -> str:
    name = f"admin:{record._meta.app_label}_{record._meta.model_name}_{page_name}"
    return reverse(name, args=[quote(record.pk)])


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def tell(request: HttpRequest, message: Message, level: int = messages.SUCCESS) -> None:
    messages.add_message(request, level, message.text(gettext))


def tell_and_go(
    request: HttpRequest, message: Message, url: str, level: int = messages.SUCCESS
) -> HttpResponseRedirect:
    tell(request, message, level)
    return HttpResponseRedirect(url)


def with_mail_note(message: Message) -> Message:
    """Add that nobody has been told, if this site sends no mail."""
    note = say("This site sends no mail: copy the text from the outbox, and pass it on.")
    return message if sends_mail() else joined(message, note)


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


def job_after(preview: Job, task: Callable[..., Any]) -> Job | None:
    """Return the job of that task which was started for the previewed upload, unless it failed."""
    started = jobs_of(task).filter(pk__gt=preview.pk, arguments__upload=preview.arguments["upload"])
    return started.exclude(state=Job.State.FAILED).first()
