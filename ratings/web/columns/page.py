"""The page itself, which each audience serves at an address of its own."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from ratings.base.layouts import answer_columns, stored_layout
from ratings.base.models import Upload
from ratings.base.remembered_layouts import recall_layout
from ratings.formats.columns.files import first_rows, survey_table
from ratings.formats.columns.survey import Survey
from ratings.formats.parsing.encodings import encoding_named, encoding_used
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.formats.results.tables.outcomes import why_unknown
from ratings.web.columns.form import ColumnsForm, layout_in, left_open
from ratings.web.forms import refusals_shown
from ratings.web.templatetags.figures import short_day
from ratings.words import Message, Refusal, say

Onward = Callable[[Upload], HttpResponse]
IN_DOUBT = say("Choose what the marked columns hold, or leave them out.")
UNKNOWN_RESULTS = say("Say what each of the results below means.")


def columns_page(
    request: HttpRequest,
    upload: Upload,
    purpose: str,
    onward: Onward,
    back: str,
    *,
    final_button: object = "",
    notice: object = "",
) -> HttpResponse:
    """Show the page, or store its answer and return `onward(upload)`, which may be a copy.

    If `onward` refuses, nothing is stored. Give `final_button` where no preview follows: it then
    goes on only with rows that the page has shown. This also takes the form of `_how_read.html`.
    """

    def go_on(layout: TableLayout) -> HttpResponse:
        with transaction.atomic():
            user = cast(User, request.user)
            return onward(answer_columns(upload, purpose, layout, user, settings.UPLOAD_LIMITS))

    with refusals_shown(request):
        if "recode" in request.POST:
            encoding = encoding_named(request.POST.get("encoding", "")).name
            return go_on(replace(stored_layout(upload.pk), encoding=encoding))
        table = _Table(upload.read(), purpose)
        layout, survey = table.answered(request.POST) if request.POST else table.first(upload)
        context = table.context(layout, survey)
        if "go" in request.POST and layout.complete and not survey.doubt and context["rows"]:
            if final_button and request.POST.get("seen") != context["seen"]:
                messages.info(request, gettext("Check how the first rows are read, then go on."))
            else:
                with refusals_shown(request):
                    return go_on(layout)
        context |= {"file": upload.name, "back": back, "button": final_button, "notice": notice}
        return render(request, "web/columns.html", context)
    return redirect(back)


class _Table:
    def __init__(self, data: bytes, purpose: str) -> None:
        self._data, self._purpose, self._limits = data, purpose, settings.UPLOAD_LIMITS

    def first(self, upload: Upload) -> tuple[TableLayout, Survey]:
        """Start from how the upload was read, else from an earlier answer, else from guesses."""
        layout = stored_layout(upload.pk)
        try:
            if not layout:
                recalled = recall_layout(upload.sent_by, self._data, self._purpose, self._limits)
                layout = recalled or layout
        except ColumnsNeeded as question:
            return question.survey.layout, question.survey
        return layout, self._survey(layout)

    def answered(self, sent: Any) -> tuple[TableLayout, Survey]:
        layout = layout_in(sent, self._purpose)
        if layout.encoding:
            encoding_named(layout.encoding)  # Refuses one that does not exist.
        survey = self._survey(layout)
        if layout.complete and (still_open := left_open(sent)):
            survey = replace(survey, doubt=IN_DOUBT, doubtful=still_open)
        elif any(word not in layout.results for word in survey.unknown_results):
            survey = replace(survey, doubt=UNKNOWN_RESULTS)
        return layout, survey

    def _survey(self, layout: TableLayout) -> Survey:
        survey = survey_table(self._data, self._purpose, layout, self._limits)
        if survey is None:
            raise Refusal(say("This file holds no table."))
        return survey

    def context(self, layout: TableLayout, survey: Survey) -> dict[str, Any]:
        read = first_rows(self._data, survey.layout, self._limits)
        encoding = encoding_used(self._data, layout.encoding)
        rows = [(line, list(map(_shown, values))) for line, values in read.rows]
        return {
            "form": ColumnsForm(survey, self._purpose, layout.sheet, encoding),
            "survey": survey,
            "sheet": layout.sheet,
            "encoding": encoding,
            "headings": list(map(gettext, read.headings)),
            "rows": rows,
            "problems": _not_asked_about(read.problems, survey),
            "seen": hashlib.sha256(repr((read.headings, rows)).encode()).hexdigest()[:16],
        }


def _not_asked_about(problems: list[Message], survey: Survey) -> list[Message]:
    """Leave out the advice to rewrite a result, where the page asks what that result means."""
    asked = [str(why_unknown(word)) for word in survey.unknown_results]
    others = (each for each in problems if each != survey.doubt)
    return [each for each in others if not any(cause in str(each) for cause in asked)]


def _shown(value: str | date | Message) -> str:
    if isinstance(value, date):
        return short_day(value)
    return value.text(gettext) if isinstance(value, Message) else value
