"""How a player has scored: by colour, by opponents' strength, and against each of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np

from ratings.base.bulk import rows_where
from ratings.engine.arithmetic import divide_half_up
from ratings.names.folding import fold
from ratings.players.models import Player
from ratings.players.privacy import Shown, is_public
from ratings.published.people import shown_players
from ratings.published.results import Result, tournament_names

BAND = 200
Key = TypeVar("Key")


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Tally":
        scores = [result.score for result in results]
        return cls(scores.count(2), scores.count(1), scores.count(0))

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def percentage(self) -> int:
        return int(divide_half_up(np.array(100 * self.wins + 50 * self.draws), self.games))


class Meetings(NamedTuple):
    opponent: Shown
    tally: Tally
    games: list[tuple[Result, str]]
    """Each with its tournament's name."""


def by_colour(results: list[Result]) -> dict[bool, Tally]:
    groups = _grouped(results, lambda result: result.is_white)
    return {is_white: Tally.of(groups[is_white]) for is_white in sorted(groups, reverse=True)}


def by_strength(results: list[Result]) -> list[tuple[int, int, Tally]]:
    """Return each rating band's lowest rating, highest rating and tally, strongest first."""
    groups = _grouped(
        results, lambda result: result.opponent_rating and result.opponent_rating // BAND * BAND
    )
    return [(low, low + BAND - 1, Tally.of(groups[low])) for low in sorted(groups, reverse=True)]


def frequent_opponents(results: list[Result], most: int) -> list[tuple[Shown, Tally]]:
    """Return the tally against the most frequent public opponents. Only they are looked up."""
    groups = _by_opponent(results)
    sizes = sorted(map(len, groups.values()), reverse=True)
    # With twice as many as are shown, some can be hidden. If too many are, take everyone.
    least = sizes[: 2 * most][-1] if sizes else 0
    found = _public_among(groups, [pk for pk, games in groups.items() if len(games) >= least])
    if len(found) < most and least > min(sizes, default=0):
        found = _public_among(groups, list(groups))
    return [(opponent, Tally.of(games)) for opponent, games in found[:most]]


def head_to_head(results: list[Result], text: str) -> list[Meetings]:
    """Return the games against the opponent with that id, or else those whose name matches."""
    if not text:
        return []
    groups, words = _by_opponent(results), fold(text).split()
    people = Player.objects.filter(is_public()).values_list("pk", "member_id", "folded_name")
    met = list(rows_where(people, "pk", groups))
    by_id = [pk for pk, member_id, _name in met if member_id == text]
    by_name = [pk for pk, _id, name in met if words and all(word in name for word in words)]
    found = _public_among(groups, by_id or by_name)
    names = tournament_names([each for _opponent, games in found for each in games])
    return [
        Meetings(opponent, Tally.of(games), [(each, names[each.tournament]) for each in games])
        for opponent, games in found
    ]


def _by_opponent(results: list[Result]) -> dict[int, list[Result]]:
    return _grouped(results, lambda result: result.opponent if result.opponent > 0 else None)


def _public_among(
    groups: dict[int, list[Result]], opponents: list[int]
) -> list[tuple[Shown, list[Result]]]:
    """Name these opponents, most frequent first, and leave out whoever is anonymous."""
    people = shown_players(opponents)
    found = [(people[pk], groups[pk]) for pk in opponents if not people[pk].anonymous]
    return sorted(found, key=lambda pair: (-len(pair[1]), pair[0].name))


def _grouped(
    results: list[Result], key_of: Callable[[Result], Key | None]
) -> dict[Key, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        if (key := key_of(result)) is not None:
            groups[key].append(result)
    return groups
