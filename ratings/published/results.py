"""A player's results, from computed periods and the past alike."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Case, F, When
from django.db.models.functions import Coalesce

from ratings.base.bulk import fetch_rows, rows_where
from ratings.engine.columns import NO_RATING
from ratings.lists.compute.entries import sheet_of
from ratings.lists.models import Entry, RatingList
from ratings.lists.periods import games_before_opening, in_history
from ratings.players.merged_records import final_merges
from ratings.players.models import Player
from ratings.players.privacy import Shown
from ratings.published.histories import HistoryEntry
from ratings.published.past_games import MergedRatings, Sides
from ratings.published.people import shown_opponents
from ratings.published.texts import tournament_texts
from ratings.tournaments.models import Game, Tournament
from ratings.tournaments.models.game import WIN

BEST_WINS = 5


class Result(NamedTuple):
    """A game that was played, from one player's side. It holds ids, since few are shown."""

    day: date
    game: int
    tournament: int
    is_white: bool | None
    score: int
    opponent: int
    """A player id with merges followed, or minus a guest's participant id."""
    opponent_rating: int | None
    """The rating that the sheet shows. None until the game is rated."""
    before_opening: bool
    """It is older than the list, and neither the list nor the earlier system rated it."""


class Win(NamedTuple):
    result: Result
    opponent: Shown
    tournament_name: str


class _Row(NamedTuple):
    category: int
    day: date
    game: int
    tournament: int
    has_colours: bool
    white: int
    other_side: int
    score: int
    opponent: Any
    """A player id, or None for a guest."""
    past_rating: int | None
    """The opponent's, in a game of the earlier system. None in any other."""


def results_of(
    player: Player,
    rating_list: RatingList,
    history: Sequence[HistoryEntry],
    only_wins: bool = False,
) -> list[Result]:
    """Return the player's played games in the list's category, latest first."""
    merges = final_merges()
    records = [player.pk, *(record for record in merges if merges[record] == player.pk)]
    rows = _rows(records, rating_list, only_wins)
    merged = MergedRatings(
        rating_list.pk, merges, {row.opponent for row in rows if row.past_rating == NO_RATING}
    )
    ratings, too_old = {}, set()
    if any(row.past_rating is None for row in rows):
        ratings = _opponents_ratings(history)
        if not only_wins:
            unrated = {row.game for row in rows if row.past_rating is None} - ratings.keys()
            skipped = games_before_opening(rating_list).values_list("pk")
            too_old = {game for (game,) in rows_where(skipped, "pk", unrated)}
    results = [
        Result(
            row.day,
            row.game,
            row.tournament,
            row.other_side != row.white if row.has_colours else None,
            row.score,
            merges.get(row.opponent, row.opponent) or -row.other_side,
            ratings.get(row.game)
            if row.past_rating is None
            else row.past_rating or merged.on(row.opponent, row.day),
            row.game in too_old,
        )
        for row in rows
    ]
    return sorted(results, reverse=True)


def _rows(records: list[int], rating_list: RatingList, only_wins: bool) -> list[_Row]:
    sides = Sides(records)
    games = Game.objects.valid().of_players(*records).filter(played=True)
    if only_wins:
        games = games.alias(score=sides.own("_score")).filter(score=WIN)
    past_rating = Case(When(in_history(rating_list), then=Coalesce(F("past_rating"), NO_RATING)))
    values = sides.with_past_rating(games, rating_list.pk).values_list(
        *("tournament__category", "day", "pk", "tournament", "colours_known", "white"),
        *(sides.other(""), sides.own("_score"), "opponent", past_rating),
    )
    # Chosen here, or the database may start from all the category's tournaments.
    return [
        row
        for row in map(_Row._make, fetch_rows(values))
        if row.category == rating_list.category_id
    ]


def best_wins(
    player: Player, rating_list: RatingList, history: Sequence[HistoryEntry]
) -> list[Win]:
    """Return the rated wins against the strongest opponents. Of equals, the latest comes first."""
    wins = results_of(player, rating_list, history, only_wins=True)
    rated = (each for each in wins if each.opponent_rating)
    best = sorted(rated, key=lambda each: -(each.opponent_rating or 0))[:BEST_WINS]
    opponents, names = shown_opponents(each.opponent for each in best), tournament_names(best)
    return [Win(each, opponents[each.opponent], names[each.tournament]) for each in best]


def tournament_names(results: Sequence[Result]) -> dict[int, str]:
    names = Tournament.objects.values_list("pk", "name")
    stored = dict(rows_where(names, "pk", {each.tournament for each in results}))
    return dict(zip(stored, tournament_texts(list(stored.items())), strict=True))


def _opponents_ratings(history: Sequence[HistoryEntry]) -> dict[int, int | None]:
    entries = Entry.objects.filter(pk__in=[each.entry for each in history if not each.is_past])
    entries = entries.select_related("edition").only("sheet", "edition__legend")
    return {line.game: line.opponent_rating for entry in entries for line in sheet_of(entry).lines}
