"""Merge two records of one person, and undo that."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q

from ratings.base.bulk import batches
from ratings.base.changes import record_change
from ratings.lists.past_entries import follow_merge
from ratings.lists.settings.merged_adjustments import adjustments_left_behind
from ratings.members.merged_memberships import move_memberships, return_memberships
from ratings.players.models import Merge, Player
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Game
from ratings.words import Message, Refusal, joined, say

MOVED = {
    "tournaments.participant": (),
    "lists.adjustment": (),
    "tournaments.spelling": ("name_key",),
    "players.outsiderating": ("source", "known_from"),
}
"""Models whose rows move to the survivor, unless one of theirs is equal in these fields."""
FILLED = ("birth_year", "sex", "federation", "title", "fide_id", "hidden")
"""Fields that the survivor takes over where their own are empty."""


@locked_records()
def merge_players(survivor: Player, record: Player, reason: str, by: User | None = None) -> Message:
    """Merge `record` into `survivor`. It is kept, for its member id and for old lists."""
    survivor.refresh_from_db()
    record.refresh_from_db()
    refuse_unless_two_in_use(survivor, record)
    _refuse_opponents(survivor, record)
    filled = [name for name in FILLED if getattr(record, name) and not getattr(survivor, name)]
    left = adjustments_left_behind(record, survivor)
    staying = {"lists.adjustment": [each.pk for each in left]}
    moved = {
        "rows": {
            label: _move_rows(label, record, survivor, staying.get(label, [])) for label in MOVED
        },
        **move_memberships(record, survivor),
        "filled": filled,
        "earlier": list(survivor.merged_records.values_list("pk", flat=True)),
        "was_hidden": record.hidden,
        "hides_record": survivor.hidden and not record.hidden,
    }
    Merge.objects.create(record=record, moved=moved)
    record.merged_into, record.hidden = survivor, record.hidden or survivor.hidden
    record.save()
    for name in filled:
        setattr(survivor, name, getattr(record, name))
    survivor.save()
    follow_merge(survivor)
    what = say("Merged player {record} into {id}.", record=record.member_id, id=survivor.member_id)
    if count := sum(not each.conversion_id for each in left):
        why = say(
            "Adjustments that no longer apply, since player {id} has their own: {count}.",
            id=survivor.member_id,
            count=count,
        )
        what = joined(what, why)
    for player in (survivor, record):
        record_change(by, player, what, reason=reason)
    return what


@locked_records()
def undo_merge(record: Player, reason: str, by: User | None = None) -> Message:
    """Give the record back what it brought. Tournaments that came in since stay where they are."""
    record.refresh_from_db()
    survivor = _survivor_to_leave(record)
    merge = Merge.objects.get(record=record)
    moved = merge.moved
    others = list(Merge.objects.filter(record__merged_into=survivor).exclude(record=record))
    if later := next((each for each in others if record.pk in each.moved.get("earlier", ())), None):
        raise Refusal(
            say(
                "Player {other} was merged into {id} later. Undo that merge first.",
                other=later.record.member_id,
                id=survivor.member_id,
            )
        )
    for label, keys in moved["rows"].items():
        _hand_over(apps.get_model(label).objects.filter(player=survivor), keys, record)
    return_memberships(moved, survivor, record)
    unchanged = [
        name for name in moved["filled"] if getattr(survivor, name) == getattr(record, name)
    ]
    if "hidden" in unchanged and any(each.moved["was_hidden"] for each in others):
        unchanged.remove("hidden")
    # A record that was hidden before the merge is hidden again, whatever the survivor chose.
    hidden = moved["was_hidden"] or (record.hidden and not moved["hides_record"])
    record.merged_into, record.hidden = None, hidden
    record.save()
    for name in unchanged:
        setattr(survivor, name, getattr(Player(), name))
    survivor.save()
    merge.delete()
    follow_merge(survivor, record)
    what = say(
        "Undid the merge of player {record} into {id}.",
        record=record.member_id,
        id=survivor.member_id,
    )
    for player in (survivor, record):
        record_change(by, player, what, reason=reason)
    return what


def refuse_unless_two_in_use(one: Player, other: Player) -> None:
    if one == other:
        raise Refusal(say("Choose two different players."))
    if gone := next((each for each in (one, other) if each.erased or each.merged_into_id), None):
        raise Refusal(say("Player {id} has already been merged or erased.", id=gone.member_id))


def _refuse_opponents(survivor: Player, record: Player) -> None:
    between = Q(white__player=survivor, black__player=record) | Q(
        white__player=record, black__player=survivor
    )
    if game := Game.objects.valid().of_players(record.pk).filter(between).first():
        raise Refusal(
            say(
                "These two played each other on {day}, in {tournament}, so they are two people. "
                "If that game is wrong, move or void it first.",
                day=game.day,
                tournament=game.tournament.name,
            )
        )


def _survivor_to_leave(record: Player) -> Player:
    survivor = record.merged_into
    if survivor is None:
        raise Refusal(say("Player {id} is not merged.", id=record.member_id))
    if survivor.erased:
        raise Refusal(say("This record was merged or erased, so it cannot change."))
    if survivor.merged_into_id:
        raise Refusal(
            say("Player {id} was merged again later. Undo that merge first.", id=survivor.member_id)
        )
    return survivor


def _move_rows(label: str, record: Player, survivor: Player, staying: list[int]) -> list[int]:
    table = apps.get_model(label).objects
    rows = table.filter(player=record).exclude(pk__in=staying)
    if same := {name: OuterRef(name) for name in MOVED[label]}:
        rows = rows.exclude(Exists(table.filter(player=survivor, **same)))
    keys = list(rows.values_list("pk", flat=True))
    _hand_over(table, keys, survivor)
    return keys


def _hand_over(rows: Any, keys: Iterable[int], player: Player) -> None:
    for batch in batches(keys):
        rows.filter(pk__in=batch).update(player=player)
