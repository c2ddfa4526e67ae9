"""Load and store spans as `Membership` rows."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import F, QuerySet

from ratings.base.bulk import BATCH, batches, insert_rows, update_rows
from ratings.players.models import Club, Membership, Player
from ratings.players.spans import ALWAYS, FOR_GOOD, Span, Spans


def load_spans(memberships: QuerySet[Membership]) -> dict[int, Spans]:
    """Return the memberships as spans, by player id."""
    rows = memberships.order_by("player_id", F("start").asc(nulls_first=True)).values_list(
        "player_id", "start", "end", "club__code", "id"
    )
    return {
        player: tuple(
            Span(start or ALWAYS, end or FOR_GOOD, club, key) for _, start, end, club, key in own
        )
        for player, own in groupby(rows.iterator(BATCH), itemgetter(0))
    }


def spans_of(player: Player) -> Spans:
    return load_spans(Membership.objects.filter(player=player)).get(player.pk, ())


def store_spans(changes: Iterable[tuple[int, Spans, Spans]]) -> None:
    """Store changes, each a player's id with their spans before and after."""
    clubs = dict(Club.objects.values_list("code", "id"))
    removed: list[Any] = []
    updated: list[tuple[Any, ...]] = []

    def new_rows() -> Iterator[tuple[Any, ...]]:
        for player, before, after in changes:
            if before:
                removed.extend({span.key for span in before} - {span.key for span in after})
            for span in after:
                start = None if span.start == ALWAYS else span.start.isoformat()
                end = None if span.end == FOR_GOOD else span.end.isoformat()
                club = clubs[span.club] if span.club else None
                if span.key is None:
                    yield start, end, club, player
                elif span not in before:
                    updated.append((start, end, club, span.key))

    insert_rows(Membership, ["start", "end", "club", "player"], new_rows())
    update_rows(Membership, ["start", "end", "club"], updated)
    for keys in batches(removed):
        Membership.objects.filter(pk__in=keys).delete()
