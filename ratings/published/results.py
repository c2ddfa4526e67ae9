"""How a player has scored: by colour, by opponents' strength, and against each of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

import numpy as np

from ratings.engine.arithmetic import divide_half_up
from ratings.lists.compute.entries import sheet_of
from ratings.lists.models import Entry, RatingList
from ratings.lists.periods import games_before_opening
from ratings.names.folding import fold
from ratings.players.merged_records import records_of
from ratings.players.models import Player
from ratings.players.privacy import Shown
from ratings.published.histories import HistoryEntry
from ratings.published.people import shown_players
from ratings.tournaments.models import Game

BAND = 200
Key = TypeVar("Key")


class Result(NamedTuple):
    """A game that was played, from one player's side."""

    game: int
    day: date
    tournament: int
    tournament_name: str
    is_white: bool | None
    score: int
    opponent: Shown | None
    """None for a guest, and for anyone anonymous."""
    opponent_rating: int | None
    """The rating that the sheet used. None until the game is rated."""
    before_opening: bool
    """It is older than the list, which does not rate it."""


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


def results_of(
    player: Player, rating_list: RatingList, history: Sequence[HistoryEntry]
) -> list[Result]:
    """Return the player's played games in the list's category, latest first."""
    records = records_of(player)
    games = Game.objects.valid().of_players(*records).filter(played=True)
    values = games.values_list(
        *("pk", "day", "tournament", "tournament__name", "tournament__category", "colours_known"),
        *("white_score", "black_score", "white__player", "black__player"),
        named=True,
    )
    rows = [row for row in values if row.tournament__category == rating_list.category_id]
    people = shown_players(
        pk for row in rows for pk in (row.white__player, row.black__player) if pk
    )
    named = {pk: person for pk, person in people.items() if not person.anonymous}
    ratings = _opponents_ratings(history)
    too_old = set(
        games_before_opening(rating_list).of_players(*records).values_list("pk", flat=True)
    )
    results = []
    for row in rows:
        is_white = row.white__player in records
        result = Result(
            game=row.pk,
            day=row.day,
            tournament=row.tournament,
            tournament_name=row.tournament__name,
            is_white=is_white if row.colours_known else None,
            score=row.white_score if is_white else row.black_score,
            opponent=named.get(row.black__player if is_white else row.white__player),
            opponent_rating=ratings.get(row.pk),
            before_opening=row.pk in too_old,
        )
        results.append(result)
    return sorted(results, key=lambda result: (result.day, result.game), reverse=True)


def by_colour(results: list[Result]) -> dict[bool, Tally]:
    return dict(sorted(_tallies(results, lambda result: result.is_white).items(), reverse=True))


def by_strength(results: list[Result]) -> list[tuple[int, int, Tally]]:
    """Return each rating band's lowest rating, highest rating and tally, strongest first."""
    tallies = _tallies(
        results, lambda result: result.opponent_rating and result.opponent_rating // BAND * BAND
    )
    return [(low, low + BAND - 1, tallies[low]) for low in sorted(tallies, reverse=True)]


def by_opponent(results: list[Result]) -> list[tuple[Shown, Tally]]:
    """Return the tally against each opponent, most frequent first."""
    tallies = _tallies(results, lambda result: result.opponent)
    return sorted(tallies.items(), key=lambda pair: (-pair[1].games, pair[0].name))


def head_to_head(results: list[Result], text: str) -> list[tuple[Shown, Tally, list[Result]]]:
    """Return the games against the opponent with that id, or else those whose name matches."""
    opponents = dict(by_opponent(results))
    words = fold(text).split()
    by_id = [opponent for opponent in opponents if opponent.member_id == text]
    by_name = [
        each for each in opponents if words and all(word in fold(each.name) for word in words)
    ]
    return [
        (opponent, opponents[opponent], [each for each in results if each.opponent == opponent])
        for opponent in by_id or by_name
    ]


def _tallies(results: list[Result], key_of: Callable[[Result], Key | None]) -> dict[Key, Tally]:
    groups = defaultdict(list)
    for result in results:
        if (key := key_of(result)) is not None:
            groups[key].append(result)
    return {key: Tally.of(group) for key, group in groups.items()}


def _opponents_ratings(history: Sequence[HistoryEntry]) -> dict[int, int | None]:
    entries = Entry.objects.filter(pk__in=[published.entry for published in history])
    entries = entries.select_related("edition").only("sheet", "edition__legend")
    return {line.game: line.opponent_rating for entry in entries for line in sheet_of(entry).lines}
