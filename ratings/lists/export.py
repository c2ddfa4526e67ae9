"""An edition or a past list as the rows that every writer takes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Count, QuerySet

from ratings.engine.registry import rule_set_names
from ratings.formats.exports.csv import further_columns
from ratings.formats.exports.row import ListRow
from ratings.lists.models import Edition, Entry, PastList
from ratings.players.models import Club
from ratings.players.privacy import SHOWN_FIELDS, shown_values
from ratings.words import Refusal, say

PIECE = 2_000
"""For a larger piece, PostgreSQL would read every player to join them."""
_PERSON = [f"player__{name}" for name in SHOWN_FIELDS]
_FIGURES = [
    *("rating", "change", "games", "period_games", "rating_class", "status"),
    *("opponents_total", "half_points", "peak_rating", "last_played", "state"),
]
_FURTHER = ["rating_fraction", "deviation", "volatility"]


def further_columns_of(record: Edition | PastList) -> list[str]:
    """Return the further columns that the edition's rules carry, or else that the entries have."""
    if isinstance(record, Edition) and record.rule_set in rule_set_names():
        rules = record.rules()
        return further_columns(rules.keeps_fractions, rules.keeps_deviations)
    has = record.entries.aggregate(
        fractions=Count("rating_fraction"), deviations=Count("deviation")
    )
    return further_columns(has["fractions"] > 0, has["deviations"] > 0)


def list_rows(
    record: Edition | PastList,
    names_hidden: bool = False,
    *,
    only: Sequence[int] | None = None,
    codes: bool = False,
) -> Iterator[ListRow]:
    """Yield every member in list order. It reads in pieces, so no transaction stays open.

    `only` gives the positions to yield instead, in order. With `codes`, clubs go by their numbers.
    """
    clubs = {club.pk: club.code if codes else str(club) for club in Club.objects.all()}
    entries = record.entries.order_by("position")
    if only is None:
        for start in range(0, record.totals["members"], PIECE):
            piece = entries.filter(position__gt=start, position__lte=start + PIECE)
            yield from entry_rows(piece, clubs, names_hidden)
    else:
        for start in range(0, len(only), PIECE):
            wanted = list(only[start : start + PIECE])
            found = entry_rows(entries.filter(position__in=wanted), clubs, names_hidden)
            # A past list that was replaced meanwhile has no rows, and is refused below.
            rows = dict(zip(sorted(wanted), found, strict=False))
            yield from (rows[position] for position in wanted if position in rows)
    if isinstance(record, PastList):
        _check_unchanged(record)


def entry_rows(
    entries: QuerySet[Any], clubs: Mapping[int, str], names_hidden: bool = False
) -> Iterator[ListRow]:
    """Yield these entries as rows. `clubs` says what to write for each club's key."""
    statuses = {status.value: status.name.lower() for status in Entry.Status}
    end = 2 + len(_FIGURES)
    for row in entries.values_list("rank", "club", *_FIGURES, *_FURTHER, *_PERSON):
        rank, club = row[:2]
        person = shown_values(row[-len(_PERSON) :], names_hidden=names_hidden)
        club_name = "" if person.anonymous else clubs.get(club, "")
        who = (rank, person.member_id, person.name, club_name)
        # The state can hold the day of joining, which would tell who this is.
        state = "" if person.anonymous else row[end - 1]
        figures = (*row[2:7], statuses[row[7]], *row[8 : end - 1], state)
        line = ListRow._make((*who, *figures, *person[2:], *row[end : -len(_PERSON)]))
        yield line.without_decimals() if person.anonymous else line


def _check_unchanged(past: PastList) -> None:
    """Refuse to pass off the pieces of two versions of a past list as one whole."""
    if not PastList.objects.filter(pk=past.pk, digest=past.digest).exists():
        raise Refusal(
            say("The list of {day} was replaced while it was read. Try again.", day=past.date)
        )
