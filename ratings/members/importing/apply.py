"""Store an import's plan, in the transaction in which it was made."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max
from django.utils import timezone

from ratings.base.bulk import batches, fetch_rows, insert_rows, stored_time, update_rows
from ratings.base.models import Change
from ratings.formats.members.row import MemberRow
from ratings.members.importing.known import DETAILS
from ratings.members.importing.plan import OUTSIDE_COLUMNS, Plan, outside_ratings
from ratings.members.importing.updates import Update
from ratings.members.merged_memberships import remember_imported_days
from ratings.names.folding import fold
from ratings.players.models import Club, NameWord, OutsideRating, Player
from ratings.players.spans import describe_change
from ratings.players.stored_spans import store_spans
from ratings.words import Message


def apply_plan(plan: Plan, what: Message, by: User | None) -> list[int]:
    """Store the plan, log `what` for each changed player, and return each row's player id."""
    Club.objects.bulk_create(Club(code=code, name=name) for code, name in plan.new_clubs.items())
    new_keys = add_players([newcomer.row for newcomer in plan.newcomers])
    _change_details([update for update in plan.updates if update.details])
    added = ((key, (), new.spans) for key, new in zip(new_keys, plan.newcomers, strict=True))
    store_spans(chain(added, ((each.known.id, each.before, each.after) for each in plan.updates)))
    for record_id, row in plan.merged_rows.items():
        remember_imported_days(record_id, row, plan.terms)
    _store_ratings(plan, new_keys)
    _log(plan.updates, what, by)
    remaining = iter(new_keys)
    return [key or next(remaining) for key in plan.keys]


def differences(update: Update) -> dict[str, tuple[Any, Any]]:
    """Return the old and new values, by the name of the field or column."""
    found = {name: (getattr(update.known, name), new) for name, new in update.details.items()}
    found |= {OUTSIDE_COLUMNS[source]: pair for source, pair in update.ratings.items()}
    if update.before != update.after:
        found["memberships"] = describe_change(update.before, update.after)
    return found


def add_players(rows: Sequence[MemberRow]) -> list[int]:
    """Store a player for each row, without a membership, and return their ids."""
    last = Player.objects.aggregate(last=Max("id"))["last"] or 0
    folded = [fold(row.name) for row in rows]
    insert_rows(
        Player,
        ["member_id", "folded_name", *DETAILS],
        (
            (
                *(row.member_id, folded_name, row.name, row.birth_year, row.sex or ""),
                *(row.federation or "", row.title or "", row.fide_id or ""),
            )
            for row, folded_name in zip(rows, folded, strict=True)
        ),
    )
    stored = Player.objects.filter(id__gt=last).values_list("member_id", "id")
    by_id = dict(fetch_rows(stored))
    keys = [by_id[row.member_id] for row in rows]
    _index_names(zip(keys, folded, strict=True))
    return keys


def _index_names(folded_names: Iterable[tuple[int, str]]) -> None:
    words = ((key, word) for key, name in folded_names for word in NameWord.words_of(name))
    insert_rows(NameWord, ["player", "word"], words)


def _change_details(updates: Sequence[Update]) -> None:
    players = [update.known._replace(**update.details) for update in updates]
    update_rows(
        Player,
        ["folded_name", *DETAILS],
        ((fold(p.name), *(getattr(p, name) for name in DETAILS), p.id) for p in players),
    )
    renamed = {
        each.known.id: fold(each.details["name"]) for each in updates if "name" in each.details
    }
    for keys in batches(renamed):
        NameWord.objects.filter(player__in=keys).delete()
    _index_names(renamed.items())


def _store_ratings(plan: Plan, new_keys: Sequence[int]) -> None:
    for source in OUTSIDE_COLUMNS:
        of_that_day = OutsideRating.objects.filter(source=source, known_from=plan.terms.day)
        for keys in batches(each.known.id for each in plan.updates if source in each.ratings):
            of_that_day.filter(player__in=keys).delete()
    known_from = plan.terms.day.isoformat()

    def rows() -> Iterator[tuple[int, str, int, str]]:
        for key, newcomer in zip(new_keys, plan.newcomers, strict=True):
            for source, rating in outside_ratings(newcomer.row):
                yield key, source, rating, known_from
        for update in plan.updates:
            for source, (_, rating) in update.ratings.items():
                yield update.known.id, source, rating, known_from

    insert_rows(OutsideRating, ["player", "source", "rating", "known_from"], rows())


def _log(updates: Sequence[Update], what: Message, by: User | None) -> None:
    """Log the updates as `record_change` would, but in bulk."""
    shared = (
        stored_time(timezone.now()),
        by.get_username() if by else "",
        Player._meta.label_lower,
        json.dumps(what.to_json()),
    )
    insert_rows(
        Change,
        ["at", "by", "subject_type", "what", "subject_key", "details"],
        (
            (*shared, str(update.known.id), json.dumps({"values": differences(update)}))
            for update in updates
        ),
    )
