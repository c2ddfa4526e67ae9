"""Ratings that look mistyped, about which an officer is asked before they are stored."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from ratings.engine.columns import NO_RATING, Ints
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.formats.findings import Finding, Grade
from ratings.lists.adjusting import checked_settings, not_yet_stored
from ratings.lists.conversions import conversion_on
from ratings.lists.fetching import column_for, fetch_ints
from ratings.lists.models import Edition, RatingList
from ratings.lists.rescaling import ConversionLine
from ratings.words import Message, say

LARGEST_USUAL_JUMP = 400
USUAL_RANGE = (1000, 2500)
"""Stands in for the lowest and highest rating of a list on which nobody is rated."""


def unlikely_adjustments(
    rating_list: RatingList,
    day: date,
    rows: Sequence[AdjustmentRow],
    findings: Sequence[Finding] = (),
) -> list[Finding]:
    """Return a warning for each unlikely rating. Faults, also among `findings`, are refused."""
    settings = checked_settings(rating_list, day, rows, findings)
    new = set(not_yet_stored(rating_list, day, settings))
    players, ratings = _ratings_before(rating_list, day)
    asked = np.unique(np.array([player for player, *_ in settings], np.int32))
    now = dict(zip(asked.tolist(), column_for(asked, players, ratings).tolist(), strict=True))
    usual = (int(ratings.min()), int(ratings.max())) if len(ratings) else USUAL_RANGE
    floor = rating_list.rules_on(day).lowest_rating or 0
    return [
        Finding(Grade.WARNING, cause, row.line or None)
        for row, setting in zip(rows, settings, strict=True)
        if setting in new and (cause := _doubt(row, now[setting[0]], usual, floor))
    ]


def _ratings_before(rating_list: RatingList, day: date) -> tuple[Ints, Ints]:
    """Return the rated players of the list before, and their ratings after any conversion."""
    previous = Edition.objects.of(rating_list).current().filter(rating_date__date__lt=day).last()
    if previous is None:
        return np.empty(0, np.int32), np.empty(0, np.int32)
    players, ratings = fetch_ints(previous.entries.exclude(rating=None), "player_id", "rating")
    conversion = conversion_on(rating_list, day)
    return players, ConversionLine.of(conversion).convert(ratings) if conversion else ratings


def _doubt(row: AdjustmentRow, now: int, usual: tuple[int, int], floor: int) -> Message | None:
    if not row.rating:
        return None
    figures = {"id": row.member_id, "rating": row.rating}
    lowest, highest = usual
    if now != NO_RATING and abs(row.rating - now) > LARGEST_USUAL_JUMP:
        return say("Player {id} would go from {now} to {rating}.", now=now, **figures)
    if not lowest - LARGEST_USUAL_JUMP <= row.rating <= highest + LARGEST_USUAL_JUMP:
        return say("Player {id} would get {rating}, far from the usual ratings.", **figures)
    if row.rating < floor:
        return say(
            "Player {id} would get {rating}, and the rules withdraw a rating under {floor}.",
            floor=floor,
            **figures,
        )
    return None
