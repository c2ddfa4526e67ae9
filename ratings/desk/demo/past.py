"""The demo's years before the move, as the files that an earlier system would have left."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from ratings.desk.demo.people import FLOOR, Person
from ratings.desk.demo.seasons import Seasons
from ratings.formats.exports.csv import write_csv

K, FIELD, FEWEST_GAMES, YOUNGEST = 24, 30, 10, 7
RESULTS = {2: "1-0", 1: "1/2-1/2", 0: "0-1"}
LIST_COLUMNS = ("id", "name", "club", "rating", "games")
GAME_COLUMNS = ("date", "tournament", "round", "white", "black", "result")
Played = tuple[date | None, str, int | None, str, str, int]
"""A game in the order of `GAME_COLUMNS`, with white's half points."""


class Figures(NamedTuple):
    person: Person
    rating: int
    games: int


def past_files(
    random: Random, people: list[Person], towns: list[str], opening: date, years: int, games: int
) -> Iterator[tuple[str, bytes]]:
    """Yield a list for each year and about `games` games between two, working back in time."""
    listed = {
        each.row.member_id: Figures(each, each.row.rating, each.row.games or 0)
        for each in people
        if each.row.rating
    }
    seasons, end = Seasons(random, people, towns, opening), opening
    for _ in range(years):
        start = end.replace(year=end.year - 1)
        played = list(_games(seasons, [each.person for each in listed.values()], start, end, games))
        if played:
            rows = ((*game[:-1], RESULTS[game[-1]]) for game in played)
            yield f"games-{end}.csv", "".join(write_csv(GAME_COLUMNS, rows)).encode()
        listed = _a_year_earlier(listed, played, start)
        if not listed:
            return
        lines = ((key, p.row.name, p.row.club, *rest) for key, (p, *rest) in listed.items())
        yield f"list-{start}.csv", "".join(write_csv(LIST_COLUMNS, lines)).encode()
        end = start


def _games(
    seasons: Seasons, members: list[Person], start: date, end: date, games: int
) -> Iterator[Played]:
    while games > 0 and len(members) > 1:
        field = seasons.random.sample(members, min(FIELD, len(members)))
        event = seasons.open(field, start, end - timedelta(days=1), guests=False)
        games -= len(event.pairings)
        for game in event.pairings:
            white, black = (event.entrants[side].member_id for side in (game.white, game.black))
            if game.played:
                yield game.day, event.name, game.round, white, black, game.white_score


def _a_year_earlier(
    listed: dict[str, Figures], played: list[Played], day: date
) -> dict[str, Figures]:
    """Take back what the games gave. Whoever was too young or too new by then is not listed."""
    gains: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for *_when, white, black, score in played:
        expected = 1 / (1 + 10 ** ((listed[black].rating - listed[white].rating) / 400))
        gain = round(K * (score / 2 - expected))
        gains.update({white: gain, black: -gain})
        counts.update([white, black])
    return {
        key: Figures(person, max(FLOOR, rating - gains[key]), games - counts[key])
        for key, (person, rating, games) in listed.items()
        if games - counts[key] >= FEWEST_GAMES
        and day.year - (person.row.birth_year or 0) >= YOUNGEST
    }
