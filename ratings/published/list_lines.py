"""Entries as the public sees them: the lines of a list, and its top lists."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple, Protocol

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from ratings.formats.exports.row import whole_deviation
from ratings.lists.models.entry import CHANGE_OR_ZERO
from ratings.players.privacy import SHOWN_FIELDS, Shown, is_public, shown_values
from ratings.published.age_groups import in_age_group
from ratings.published.published_list import PublishedList
from ratings.published.selections import of_federation

USUAL_TIE = 20
LONGEST_TIE = 1000


class Listing(Protocol):
    """What a list's table and filters read: a published list, or a live ranking."""

    @property
    def day(self) -> date: ...
    @property
    def entries(self) -> QuerySet[Any]: ...
    @property
    def totals(self) -> dict[str, Any]: ...
    @property
    def class_names(self) -> list[str]: ...


class ListLine(NamedTuple):
    rank: int | None
    rating: int | None
    change: int | None
    games: int
    period_games: int
    rating_class: str
    status: int
    deviation: int | None
    club_code: str
    club_name: str
    player: Shown


class TopList(NamedTuple):
    title: Any
    filters: dict[str, str]


TOP_LISTS = {
    "women": TopList(_("Women"), {"sex": "F"}),
    "juniors": TopList(_("Juniors"), {"age": "u20"}),
    "seniors": TopList(_("Seniors"), {"age": "s50"}),
}
_FIGURES = ListLine._fields[:-3]


def listed(published: Listing) -> QuerySet[Any]:
    return published.entries.filter(position__isnull=False).order_by("position")


def line_values(entries: QuerySet[Any], *more: str) -> QuerySet[Any, Any]:
    of_player = (f"player__{name}" for name in SHOWN_FIELDS)
    return entries.values_list(*_FIGURES, "club__code", "club__name", *of_player, *more)


def lines_from(values: Iterable[tuple[Any, ...]]) -> list[ListLine]:
    """Build lines from the rows of `line_values`. Hidden players have no club or decimals."""
    lines, end = [], len(_FIGURES)
    for row in values:
        code, name, player = row[end], row[end + 1], shown_values(row[end + 2 :])
        club = ("", "") if player.anonymous or not code else (code, name or code)
        line = ListLine._make((*row[:end], *club, player))
        if player.anonymous:
            line = line._replace(deviation=whole_deviation(line.deviation))
        lines.append(line)
    return lines


def top(
    published: PublishedList, count: int, own_code: str, *, sex: str = "", age: str = ""
) -> list[ListLine]:
    """Return the best `count` players and any who tie with the last, ranked among themselves.

    With the federation's `own_code`, only its own players count.
    """
    chosen = Q(player__sex=sex) if sex else Q()
    if age:
        chosen &= in_age_group(age, published.day)
    if chosen:
        chosen &= is_public("player__")
    values = line_values(_own(published, own_code).filter(chosen, rank__isnull=False))
    lines = lines_from(values[: count + USUAL_TIE])
    if len(lines) > count:
        cut = lines[count - 1].rating
        if lines[-1].rating == cut:
            lines = lines_from(values[: count + LONGEST_TIE])
        lines = lines[:count] + [line for line in lines[count:] if line.rating == cut]
    places: dict[int | None, int] = {}
    return [
        line._replace(rank=places.setdefault(line.rank, place))
        for place, line in enumerate(lines, 1)
    ]


def risers(published: PublishedList, count: int, own_code: str) -> list[ListLine]:
    entries = _own(published, own_code).alias(rise=CHANGE_OR_ZERO).filter(rise__gt=0)
    return lines_from(line_values(entries.order_by("-rise", "position"))[:count])


def _own(published: PublishedList, own_code: str) -> QuerySet[Any]:
    return listed(published).filter(of_federation(own_code, own_code) if own_code else Q())
