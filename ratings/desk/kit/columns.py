"""The desk's way to “Name the columns”, for a job that reads a file."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from ratings.base.models import Upload
from ratings.desk.kit.pages import run_as_job
from ratings.web.columns.page import columns_page
from ratings.words import say


def ask_for_columns(
    request: HttpRequest,
    task: Callable[..., Any],
    arguments: dict[str, Any],
    purpose: str,
    back: str,
    final_button: object = "",
) -> HttpResponse:
    """Ask about the job's `upload`, and then start the job again with the answer."""

    def start_again(answered: Upload) -> HttpResponse:
        title = say("Reading {file}", file=answered.name)
        return run_as_job(request, task, title, **arguments | {"upload": answered.pk})

    upload = get_object_or_404(Upload, pk=arguments["upload"])
    return columns_page(request, upload, purpose, start_again, back, final_button=final_button)
