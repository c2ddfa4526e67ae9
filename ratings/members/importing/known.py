"""Load what is stored of the players whom a file may concern."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from ratings.base.bulk import BATCH, fetch_rows, rows_where
from ratings.formats.members.row import MemberRow
from ratings.players.models import Membership, OutsideRating, Player
from ratings.players.stored_spans import load_spans

DETAILS = ("name", "birth_year", "sex", "federation", "title", "fide_id")


class KnownPlayer(NamedTuple):
    id: int
    member_id: str
    erased: bool
    merged_into_id: int | None
    name: str
    birth_year: int | None
    sex: str
    federation: str
    title: str
    fide_id: str


def known_players(players: QuerySet[Player]) -> Iterator[KnownPlayer]:
    return map(KnownPlayer._make, fetch_rows(players.values_list(*KnownPlayer._fields)))


class StoredMembers:
    def __init__(self, rows: Sequence[MemberRow], day: date, everyone: bool) -> None:
        players, memberships = Player.objects.all(), Membership.objects.all()
        ratings = OutsideRating.objects.filter(known_from__lte=day)
        if not everyone and len(rows) <= BATCH and _no_merged_record(rows):
            players = players.filter(member_id__in=[row.member_id for row in rows])
            memberships = memberships.filter(player__in=players)
            ratings = ratings.filter(player__in=players)
        self.players = {each.member_id: each for each in known_players(players.order_by("id"))}
        survivors = {player.merged_into_id for player in self.players.values()}
        self.survivors = {p.id: p for p in self.players.values() if p.id in survivors}
        self.spans = load_spans(memberships)
        in_order = ratings.order_by("known_from").values_list("player_id", "source", "rating")
        self.ratings = {(player, source): rating for player, source, rating in fetch_rows(in_order)}
        self.fide_holders = _fide_holders(rows)


def _no_merged_record(rows: Sequence[MemberRow]) -> bool:
    merged = Player.objects.exclude(merged_into=None).values_list("member_id", flat=True)
    return set(merged).isdisjoint(row.member_id for row in rows)


def _fide_holders(rows: Sequence[MemberRow]) -> dict[str, str]:
    """Return member ids by FIDE id, except for members who get a FIDE id from this file."""
    given = {row.member_id for row in rows if row.fide_id}
    holders = Player.objects.filter(merged_into=None).values_list("fide_id", "member_id")
    held = rows_where(holders, "fide_id", (row.fide_id for row in rows if row.fide_id))
    return {fide_id: member_id for fide_id, member_id in held if member_id not in given}
