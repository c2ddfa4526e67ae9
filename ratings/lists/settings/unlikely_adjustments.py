"""Ratings that look mistyped, about which an officer is asked before they are stored."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from django.db.models import Max, Min

from ratings.base.bulk import rows_where
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.formats.findings import Finding, Grade
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.in_force import edition_before
from ratings.lists.models import Entry, RatingList
from ratings.lists.settings.adjusting import checked_adjustments, not_yet_stored
from ratings.lists.settings.conversions import conversion_on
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
    checked = checked_adjustments(rating_list, day, rows, findings)
    new = set(not_yet_stored(rating_list, day, checked))
    now, usual = _ratings_before(rating_list, day, {player for player, *_ in checked})
    floor = rating_list.rules_on(day).lowest_rating or 0
    return [
        Finding(Grade.WARNING, cause, row.line or None)
        for row, values in zip(rows, checked, strict=True)
        if values in new and (cause := _doubt(row, now.get(values[0]), usual, floor))
    ]


def _ratings_before(
    rating_list: RatingList, day: date, players: set[int]
) -> tuple[dict[int, int], Sequence[int]]:
    """Return the players' ratings on the list before, and its range, after any conversion."""
    rated = Entry.objects.filter(edition=edition_before(rating_list, day)).exclude(rating=None)
    ends = list(rated.aggregate(Min("rating"), Max("rating")).values())
    if None in ends:
        return {}, USUAL_RANGE
    ratings = dict(rows_where(rated.values_list("player", "rating"), "player", players))
    if conversion := conversion_on(rating_list, day):
        line = ConversionLine.of(conversion)
        *moved, lowest, highest = line.convert(np.array([*ratings.values(), *ends])).tolist()
        return dict(zip(ratings, moved, strict=True)), (lowest, highest)
    return ratings, ends


def _doubt(row: AdjustmentRow, now: int | None, usual: Sequence[int], floor: int) -> Message | None:
    if not row.rating:
        return None
    figures = {"id": row.member_id, "rating": row.rating}
    lowest, highest = usual
    if now and abs(row.rating - now) > LARGEST_USUAL_JUMP:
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
