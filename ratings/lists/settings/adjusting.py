"""Making and withdrawing adjustments. None is ever edited, since a sheet may quote it."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from django.contrib.auth.models import User

from ratings.base.bulk import insert_rows, rows_where
from ratings.base.changes import record_change
from ratings.formats.adjustments_table import AdjustmentRow, adjusted_twice
from ratings.formats.findings import Finding, Grade, refuse_together
from ratings.lists.compute.history import History
from ratings.lists.compute.roster import Roster
from ratings.lists.dates import next_date
from ratings.lists.marks import mark_list
from ratings.lists.models import Adjustment, Conversion, RatingList
from ratings.lists.openings import published_periods
from ratings.lists.publish.editions import locked_list
from ratings.players.merged_records import final_merges
from ratings.players.models import Player
from ratings.words import Refusal, say

FIELDS = ["player", "moment", "rating", "games", "rating_class", "reason"]
AdjustmentValues = tuple[int, str, int | None, int | None, str, str]
"""The values of `FIELDS`."""
FEW_ROWS = 1000


def adjust(
    rating_list: RatingList,
    day: date,
    row: AdjustmentRow,
    by: User | None,
    replaces: Adjustment | None = None,
) -> Adjustment:
    """Create an adjustment, or return the identical existing one."""
    with locked_list(rating_list):
        (values,) = checked_adjustments(rating_list, day, [row])
        in_force = rating_list.adjustments.filter(date=day, withdrawn=False)
        same_turn = in_force.filter(player=values[0], moment=row.moment).order_by("id")
        kept = None if not_yet_stored(rating_list, day, [values]) else same_turn.last()
        if replaces and replaces != kept and not withdraw_adjustment(replaces, by) and not kept:
            raise Refusal(
                say(
                    "This adjustment has already been withdrawn or replaced, so nothing was stored."
                )
            )
        if kept:
            return kept
        named = dict(zip(["player_id", *FIELDS[1:]], values, strict=True))
        adjustment = rating_list.adjustments.create(date=day, **named)
        record_change(by, adjustment, say("Adjustment made."), replaces=replaces and replaces.pk)
        return adjustment


def adjust_many(
    rating_list: RatingList, day: date, rows: Sequence[AdjustmentRow], by: User | None
) -> int:
    """Store all the rows or none, and return how many were not there yet."""
    with locked_list(rating_list):
        adjustments = not_yet_stored(rating_list, day, checked_adjustments(rating_list, day, rows))
        if adjustments:
            store_adjustments(rating_list, day, adjustments)
            what = say("Adjustments made from a file: {count}.", count=len(adjustments))
            mark_list(rating_list, day, record_change(by, rating_list, what, valid_from=str(day)))
        return len(adjustments)


def withdraw_adjustment(adjustment: Adjustment, by: User | None) -> bool:
    """Withdraw it, or return False if it already was. A conversion then exempts its player."""
    with locked_list(adjustment.rating_list):
        in_force = Adjustment.objects.filter(pk=adjustment.pk, withdrawn=False)
        done = in_force.update(withdrawn=True, exempts=adjustment.conversion_id is not None)
        if done:
            record_change(by, adjustment, say("Withdrawn."))
    adjustment.withdrawn = True
    return bool(done)


def store_adjustments(
    rating_list: RatingList,
    day: date,
    adjustments: Sequence[AdjustmentValues],
    conversion: Conversion | None = None,
) -> None:
    shared = (rating_list.pk, day.isoformat(), conversion and conversion.pk)
    rows = ((*shared, *values) for values in adjustments)
    insert_rows(Adjustment, ["rating_list", "date", "conversion", *FIELDS], rows)


def require_period(rating_list: RatingList, day: date) -> None:
    """Refuse a day that is neither a published period's rating date nor a coming one."""
    if day in published_periods(rating_list):
        return
    if day < (coming := next_date(rating_list)):
        raise Refusal(
            say(
                "{list} rates no period on {day}. Choose a rating date after its opening, "
                "such as {coming}.",
                list=rating_list,
                day=day,
                coming=coming,
            )
        )
    rating_list.calendar.require(day)


def checked_adjustments(
    rating_list: RatingList,
    day: date,
    rows: Sequence[AdjustmentRow],
    findings: Sequence[Finding] = (),
) -> list[AdjustmentValues]:
    """Validate the rows and return their values. Refuse all errors at once, `findings` too."""
    require_period(rating_list, day)
    known = Player.objects.filter(erased=False).values_list("member_id", "id")
    merges = final_merges()
    found = rows_where(known, "member_id", {row.member_id for row in rows})
    ids = {member_id: merges.get(pk, pk) for member_id, pk in found}
    on_roster = _on_roster(rating_list, day, set(ids.values()))
    classes = {name.casefold(): name for name in rating_list.rules_on(day).classes.names}
    adjustments, faults = [], list(findings)
    first_rows: dict[tuple[int, str], AdjustmentRow] = {}
    for row in rows:
        try:
            player = _player(row, ids, on_roster, day)
            # By player, who can have two member ids after a merge.
            if (first := first_rows.setdefault((player, row.moment), row)) is not row:
                raise Refusal(adjusted_twice(row, first))
            adjustments.append((player, row.moment, *_figures(row, classes), row.reason.strip()))
        except Refusal as refusal:
            faults.append(Finding(Grade.ERROR, refusal.cause, row.line or None))
    refuse_together(faults)
    return adjustments


def _on_roster(rating_list: RatingList, day: date, players: set[int]) -> set[int]:
    only = players if len(players) <= FEW_ROWS else None
    previous = History(rating_list, only).previous(day)
    carried = previous.players if previous else np.empty(0, np.int32)
    return set(Roster.on(rating_list, day, carried, only).players.tolist())


def _player(row: AdjustmentRow, ids: dict[str, int], on_roster: set[int], day: date) -> int:
    if row.member_id not in ids:
        raise Refusal(say("No player has the id {id}.", id=row.member_id))
    if ids[row.member_id] not in on_roster:
        raise Refusal(
            say(
                "Player {id} has not joined by {day}. Choose a later rating date.",
                id=row.member_id,
                day=day,
            )
        )
    return ids[row.member_id]


def _figures(row: AdjustmentRow, classes: dict[str, str]) -> tuple[int | None, int | None, str]:
    name = row.rating_class.strip()
    if row.rating is None and row.games is None and not name:
        raise Refusal(say("Give a rating, a game count or a class."))
    if not row.reason.strip():
        raise Refusal(say("Each adjustment needs a player's id and a reason."))
    if name and not classes:
        raise Refusal(say("This list has no classes."))
    if name and name.casefold() not in classes:
        valid = ", ".join(classes.values())
        raise Refusal(
            say("There is no class “{name}”. Choose from: {valid}.", name=name, valid=valid)
        )
    return row.rating, row.games, classes.get(name.casefold(), "")


def not_yet_stored(
    rating_list: RatingList, day: date, adjustments: list[AdjustmentValues]
) -> list[AdjustmentValues]:
    """Leave out the rows that repeat a player's last adjustment, as when a file is sent twice."""
    stored = rating_list.adjustments.filter(date=day, withdrawn=False).order_by("id")
    rows = rows_where(stored.values_list(*FIELDS), "player", {each[0] for each in adjustments})
    last = {tuple(row[:2]): tuple(row) for row in rows}
    return [values for values in adjustments if last.get(values[:2]) != values]
