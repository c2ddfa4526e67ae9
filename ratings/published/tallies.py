"""How a player has scored: by colour, by opponents' strength, and against each of them."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from ratings.base.bulk import rows_where
from ratings.engine.arithmetic import divide_half_up
from ratings.names.folding import fold
from ratings.players.models import Player
from ratings.players.privacy import Shown, is_public
from ratings.published.people import shown_players
from ratings.published.results import Result, tournament_names

BAND = 200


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
    tallies = _tallies(results, map(attrgetter("is_white"), results))
    return {is_white: tallies[is_white] for is_white in (True, False) if is_white in tallies}


def by_strength(results: list[Result]) -> list[tuple[int, int, Tally]]:
    """Return each rating band's lowest rating, highest rating and tally, strongest first."""
    ratings = map(attrgetter("opponent_rating"), results)
    tallies = _tallies(results, [rating and rating // BAND * BAND for rating in ratings])
    lows = sorted(tallies.keys() - {None}, reverse=True)
    return [(low, low + BAND - 1, tallies[low]) for low in lows]


def frequent_opponents(results: list[Result], most: int) -> list[tuple[Shown, Tally]]:
    """Return the tally against the most frequent public opponents. Only they are looked up."""
    counts = _times_met(results)
    sizes = sorted(counts.values(), reverse=True)
    # With twice as many as are shown, some can be hidden. If too many are, take everyone.
    least = sizes[: 2 * most][-1] if sizes else 0
    found = _public_among(results, [pk for pk, count in counts.items() if count >= least])
    if len(found) < most and least > min(sizes, default=0):
        found = _public_among(results, list(counts))
    return [(opponent, Tally.of(games)) for opponent, games in found[:most]]


def head_to_head(results: list[Result], text: str) -> list[Meetings]:
    """Return the games against the opponent with that id, or else those whose name matches."""
    if not text:
        return []
    met, words = _times_met(results), fold(text).split()
    people = Player.objects.filter(is_public())
    meant = [pk for pk in people.filter(member_id=text).values_list("pk", flat=True) if pk in met]
    if words and not meant:
        named = rows_where(people.values_list("pk", "folded_name"), "pk", met)
        meant = [pk for pk, name in named if all(word in name for word in words)]
    found = _public_among(results, meant)
    names = tournament_names([each for _opponent, games in found for each in games])
    return [
        Meetings(opponent, Tally.of(games), [(each, names[each.tournament]) for each in games])
        for opponent, games in found
    ]


def _times_met(results: list[Result]) -> dict[int, int]:
    """Count the games against each opponent who is no guest."""
    return {pk: n for pk, n in Counter(map(attrgetter("opponent"), results)).items() if pk > 0}


def _public_among(results: list[Result], opponents: list[int]) -> list[tuple[Shown, list[Result]]]:
    """Name these opponents, most frequent first, and leave out whoever is anonymous."""
    people = shown_players(opponents)
    games: dict[int, list[Result]] = {pk: [] for pk in opponents if not people[pk].anonymous}
    for result in results:
        if result.opponent in games:
            games[result.opponent].append(result)
    found = [(people[pk], theirs) for pk, theirs in games.items()]
    return sorted(found, key=lambda pair: (-len(pair[1]), pair[0].name))


def _tallies(results: list[Result], keys: Iterable[Any]) -> dict[Any, Tally]:
    """Tally the results under their keys, which come in the same order."""
    counts = Counter(zip(keys, map(attrgetter("score"), results), strict=True))
    return {key: Tally(counts[key, 2], counts[key, 1], counts[key, 0]) for key, _ in counts}
