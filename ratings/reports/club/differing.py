"""Where a club's file and the record differ about the games of the same people on the same day.

The search for copies lets a changed result pass as a further game when it cannot tell. A club's
file usually repeats the record, so here that becomes a question.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ratings.reports.club.whole_games import WholeGame, games_in, games_on_record
from ratings.reports.comparing.rows import FURTHEST_LOOK, rounds_fit, same_colours
from ratings.reports.review import Review, fingerprint_of


class Differing(NamedTuple):
    """A game of the file that either corrects one on record, or is a rematch."""

    in_file: WholeGame
    on_record: WholeGame

    @property
    def key(self) -> str:
        """The name of its question in a form, which changes when either side does."""
        old = self.on_record
        return "game-" + fingerprint_of(list(old.rows), old.outcome, self.in_file.outcome)


@dataclass
class Comparison:
    left_out: list[set[int]]
    """For each draft, the pairings that are on record or differ from it."""
    settled: list[set[int]]
    """For each draft, the pairings of which this comparison has the last word."""
    differing: list[Differing] = field(default_factory=list)
    gone: list[WholeGame] = field(default_factory=list)
    """Games that came with an earlier copy of the file, and that this one lacks."""


def compare_with_record(reviews: Sequence[Review]) -> Comparison:
    found = Comparison([set(each.left_out) for each in reviews], [set() for _ in reviews])
    games = [game for at, review in enumerate(reviews) for game in games_in(review, at)]
    if not games:
        return found
    stored = games_on_record(reviews[0].report, {game.first.day for game in games})
    meetings = _meetings(games, stored)
    repeated = set()
    for new, old in meetings:
        if any(game.amended for game in old):
            # The search for copies goes by what was first reported, and may take a rematch for it.
            for game in new:
                found.left_out[game.source] -= game.rows.keys()
        for game, same in _take_pairs(new, old, set(), same_outcome=True):
            _leave_out(found, game)
            repeated.add(same.source)
    for new, old in meetings:
        for game, _ in _take_pairs(new, old, repeated, same_outcome=True):
            _leave_out(found, game)
        old[:] = [game for game in old if not game.is_void]
        for game, other in _take_pairs(new, old, repeated, same_outcome=False):
            _leave_out(found, game)
            found.differing.append(Differing(game, other))
    # Under a name that is not settled yet, or that is another record's, a game may still be there.
    unsure = {
        (game.first.day, key)
        for game in games
        if min(game.outcome) < 0 or _is_only_alike(found, game)
        for key in game.outcome
    }
    found.gone = [
        game
        for _, old in meetings
        for game in old
        if game.source in repeated and not (game.is_typed or game.amended & {"white", "black"})
        if unsure.isdisjoint((game.first.day, key) for key in game.outcome)
    ]
    found.differing.sort(key=lambda each: each.in_file.line or 0)
    return found


def _meetings(
    in_file: Sequence[WholeGame], on_record: Sequence[WholeGame]
) -> list[tuple[list[WholeGame], list[WholeGame]]]:
    """Group both sides' games by day and players, without those of guests and strangers."""
    found: dict[tuple[date, frozenset[int]], tuple[list[WholeGame], list[WholeGame]]]
    found = defaultdict(lambda: ([], []))
    for side, games in enumerate((in_file, on_record)):
        for game in games:
            if min(game.outcome) > 0:
                found[game.first.day, frozenset(game.outcome)][side].append(game)
    return list(found.values())


def _is_only_alike(found: Comparison, game: WholeGame) -> bool:
    at = min(game.rows)
    return at in found.left_out[game.source] and at not in found.settled[game.source]


def _leave_out(found: Comparison, game: WholeGame) -> None:
    found.left_out[game.source].update(game.rows)
    found.settled[game.source].update(game.rows)


def _take_pairs(
    new: list[WholeGame], old: list[WholeGame], repeated: set[int], *, same_outcome: bool
) -> Iterator[tuple[WholeGame, WholeGame]]:
    """Pair games of one meeting, and take them off both lists.

    Other colours make a return game, unless the file repeats that game's tournament.
    """
    left = []
    for game in new:
        for at, other in enumerate(old[:FURTHEST_LOOK]):
            one, two = game.first, other.first
            any_colours = one.table or other.is_typed or other.source in repeated
            agree = (game.outcome, one.played) == (other.outcome, two.played)
            fits = rounds_fit(one, two) and (any_colours or same_colours(one, two))
            if fits and agree == same_outcome:
                yield game, old.pop(at)
                break
        else:
            left.append(game)
    new[:] = left
