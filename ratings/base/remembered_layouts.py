"""A sender's answers about their tables, kept for their next file with the same headings.

A sheet's name or a word for a result can be a person's name, so only their keyed hashes are kept.
"""

from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac

from ratings.base.models import RememberedLayout
from ratings.formats.columns.files import first_rows, survey_table
from ratings.formats.columns.remembering import (
    moved_columns,
    recalled,
    table_signature,
    to_remember,
)
from ratings.formats.columns.signatures import heading_keys, shape_of
from ratings.formats.columns.survey import Survey
from ratings.formats.limits import Limits
from ratings.formats.parsing.header_row import column_of, filled
from ratings.formats.parsing.table_layout import ColumnsNeeded, TableLayout
from ratings.words import Message, Refusal, joined, say

NO_LONGER_FITS = say("This file does not fit the columns that you named for an earlier one.")
MIXED_ROLES = ("result", "winner", "round", "game", "table", "club", "reason", "rating_class")
"""Columns that hold words in one week and figures in the next."""


def remember_layout(
    by: User, data: bytes, purpose: str, layout: TableLayout, limits: Limits
) -> None:
    signature = table_signature(data, purpose, limits)
    survey = survey_table(data, purpose, layout, limits)
    if not signature or survey is None:
        return
    kept = to_remember(data, layout, limits)
    results = {_hashed(word): meaning for word, meaning in kept.results.items()}
    plain = replace(kept, sheet="", results={}).to_json()
    before = RememberedLayout.objects.filter(sender=by, signature=signature).first()
    if before and set(_rearranged(before.answer, survey)[0].columns) == set(kept.columns):
        results = before.answer["results"] | results
    answer = {
        "layout": plain,
        "sheet": kept.sheet and _hashed(kept.sheet),
        "results": results,
        "shapes": _shapes(survey),
        "headings": _headings(survey),
        "key": _hashed(""),
    }
    RememberedLayout.objects.update_or_create(
        sender=by, signature=signature, defaults={"answer": answer}
    )


def recall_layout(by: User | None, data: bytes, purpose: str, limits: Limits) -> TableLayout | None:
    """Return the sender's answer for this table, if any. Raise ColumnsNeeded if it does not fit."""
    own = RememberedLayout.objects.filter(sender=by.pk if by else 0)
    if not own.exists():
        return None
    row = own.filter(signature=table_signature(data, purpose, limits)).first()
    if row is None:
        return None
    answer, layout = row.answer, recalled(data, TableLayout.from_json(row.answer["layout"]))
    if answer.get("key") != _hashed(""):
        # Under another secret key, as after a restore, columns that moved would go unnoticed.
        raise ask_again(data, purpose, layout, limits)
    survey = survey_table(data, purpose, layout, limits)
    if survey and answer["sheet"]:
        sheet = next((name for name in survey.sheets if _hashed(name) == answer["sheet"]), None)
        if sheet is None:
            raise ask_again(data, purpose, layout, limits)
        layout = replace(layout, sheet=sheet)
        survey = survey_table(data, purpose, layout, limits)
    if survey is None:
        return None
    rearranged, old_shapes = _rearranged(answer, survey)
    if rearranged.columns != layout.columns:
        layout = replace(layout, columns=rearranged.columns)
        survey = survey_table(data, purpose, layout, limits) or survey
    meanings = {word: answer["results"].get(_hashed(word)) for word in survey.unknown_results}
    layout = replace(layout, results={word: each for word, each in meanings.items() if each})
    if not all(meanings.values()):
        raise ask_again(data, purpose, layout, limits)
    read = first_rows(data, layout, limits)
    shapes = zip(old_shapes, _shapes(survey), strict=False)
    # One bad row among good ones is a slip in the file, which its preview reports.
    mostly_wrong = len(read.problems) > len(read.rows) / 2
    if mostly_wrong or any(old and new and old != new for old, new in shapes):
        raise ask_again(data, purpose, layout, limits, next(iter(read.problems), None))
    return layout


def ask_again(
    data: bytes, purpose: str, layout: TableLayout, limits: Limits, cause: Message | None = None
) -> Refusal:
    """Return the question about a file that a remembered layout does not fit."""
    survey = survey_table(data, purpose, layout, limits)
    cause = cause or (survey.doubt if survey else None)
    message = joined(NO_LONGER_FITS, cause) if cause else NO_LONGER_FITS
    if survey is None:
        return Refusal(message)
    question = ColumnsNeeded(message)
    question.survey = replace(survey, doubt=message)
    return question


def _rearranged(answer: dict[str, Any], survey: Survey) -> tuple[TableLayout, list[str]]:
    """Return an answer's layout and shapes, for the order that its headings have in this file."""
    layout, shapes = TableLayout.from_json(answer["layout"]), answer["shapes"]
    moved = moved_columns(answer.get("headings", []), _headings(survey))
    columns = tuple(
        (role, moved.get(at, at) if isinstance(at, int) else at) for role, at in layout.columns
    )
    order = sorted(range(len(shapes)), key=lambda at: moved.get(at + 1, at + 1))
    return replace(layout, columns=columns), [shapes[at] for at in order]


def _headings(survey: Survey) -> list[str]:
    return list(map(_hashed, heading_keys(survey.headings)))


def _shapes(survey: Survey) -> list[str]:
    """Return what each column that is read looks like: dates, names or figures."""
    rows = [row for row in survey.body if filled(row) > 1] or survey.body
    return [
        shape_of(column_of(rows, at)) if role and role not in MIXED_ROLES else ""
        for at, role in enumerate(survey.roles)
    ]


def _hashed(text: str) -> str:
    return salted_hmac("remembered layout", text.lower(), algorithm="sha256").hexdigest()[:20]
