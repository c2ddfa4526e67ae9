"""An edition or a past list as the rows that every writer takes."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from ratings.formats.exports.row import ListRow
from ratings.lists.models import Edition, Entry, PastList
from ratings.players.models import Club
from ratings.players.privacy import SHOWN_FIELDS, is_public, shown_values
from ratings.words import Refusal, say

PIECE = 2_000
"""For a larger piece, PostgreSQL would read every player to join them."""
_PERSON = [f"player__{name}" for name in SHOWN_FIELDS]
_FIGURES = [
    *("rating", "change", "games", "period_games", "rating_class", "status"),
    *("opponents_total", "half_points", "peak_rating", "last_played", "state"),
]


def list_rows(
    record: Edition | PastList,
    names_hidden: bool = False,
    *,
    only: Club | None = None,
    codes: bool = False,
) -> Iterator[ListRow]:
    """Yield every member in list order. It reads in pieces, so no transaction stays open.

    With `codes`, clubs go by their numbers.
    """
    clubs = {club.pk: club.code if codes else str(club) for club in Club.objects.all()}
    statuses = {status.value: status.name.lower() for status in Entry.Status}
    entries: QuerySet[Any, Any] = record.entries.order_by("position").values_list(
        "rank", "club", *_FIGURES, *_PERSON
    )
    members, piece = record.totals["members"], PIECE
    if only:
        entries, piece = entries.filter(is_public("player__"), club=only), members + 1
    for start in range(0, members, piece):
        for row in entries.filter(position__gt=start, position__lte=start + piece):
            rank, club = row[:2]
            person = shown_values(row[-len(_PERSON) :], names_hidden=names_hidden)
            club_name = "" if person.anonymous else clubs.get(club, "")
            who = (rank, person.member_id, person.name, club_name)
            figures = (*row[2:7], statuses[row[7]], *row[8 : -len(_PERSON)])
            yield ListRow._make((*who, *figures, *person[2:]))
    if isinstance(record, PastList):
        _check_unchanged(record)


def _check_unchanged(past: PastList) -> None:
    """Refuse to pass off the pieces of two versions of a past list as one whole."""
    if not PastList.objects.filter(pk=past.pk, digest=past.digest).exists():
        raise Refusal(
            say("The list of {day} was replaced while it was read. Try again.", day=past.date)
        )
