"""A tournament's results, player by player."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ratings.players.privacy import Shown
from ratings.published.people import shown_participants
from ratings.tournaments.models import Bye, Game, Tournament

MOST_ROUND_COLUMNS = 30


class Outcome(NamedTuple):
    """One side of a game or, with no opponent, a bye."""

    round: int | None
    score: int
    opponent: "Row | None" = None
    opponent_score: int = 0
    is_white: bool | None = None
    played: bool = False


@dataclass(eq=False)
class Row:
    participant: int
    player: int | None
    shown: Shown
    reported_rating: int | None
    outcomes: list[Outcome] = field(default_factory=list, repr=False)
    places: dict[int, int] = field(default_factory=dict)
    """In a board game, the place at each table."""
    points: int = 0
    """Half points."""
    number: int = 0
    """The row's own, by which opponents are named."""

    @property
    def wins(self) -> int:
        return list(self.places.values()).count(1)


class Table(NamedTuple):
    """One board game."""

    number: int
    round: int | None
    places: list[tuple[int, Row]]


@dataclass(frozen=True)
class Crosstable:
    rows: list[Row]
    """By points, then by the points of the opponents met."""
    rounds: list[int]
    """Empty where the games cannot be set out by round."""
    tables: list[Table]
    games: int

    def cells(self, row: Row) -> list[list[Outcome]]:
        if not self.rounds:
            return [row.outcomes]
        return [[each for each in row.outcomes if each.round == number] for number in self.rounds]


def crosstable(tournament: Tournament) -> Crosstable:
    participants = tournament.participants.all()
    shown = shown_participants(participants)
    rows = {
        key: Row(key, player, shown[key], rating)
        for key, player, rating in participants.values_list("pk", "player", "rating")
    }
    games, table_rounds = _enter_games(tournament, rows)
    byes = Bye.objects.filter(participant__tournament=tournament)
    for key, number, score in byes.values_list("participant", "round", "score") if games else ():
        rows[key].outcomes.append(Outcome(number, score))
    ordered = _in_order([row for row in rows.values() if row.outcomes])
    rounds = {outcome.round or 0 for row in ordered for outcome in row.outcomes}
    by_round = 0 not in rounds and len(rounds) <= MOST_ROUND_COLUMNS
    tables = _tables(ordered, table_rounds)
    return Crosstable(ordered, sorted(rounds) if by_round else [], tables, len(tables) or games)


def _enter_games(tournament: Tournament, rows: dict[int, Row]) -> tuple[int, dict[int, int | None]]:
    """Returns the number of games, and the round of each table."""
    games = Game.objects.valid().filter(tournament=tournament)
    values = games.order_by("day", "round", "sequence").values_list(
        *("white", "black", "white_score", "black_score", "round", "played", "colours_known"),
        *("table", "white_place", "black_place"),
        named=True,
    )
    table_rounds = {}
    for game in values:
        white, black = rows[game.white], rows[game.black]
        colours = (True, False) if game.colours_known else (None, None)
        white.outcomes.append(
            Outcome(game.round, game.white_score, black, game.black_score, colours[0], game.played)
        )
        black.outcomes.append(
            Outcome(game.round, game.black_score, white, game.white_score, colours[1], game.played)
        )
        if game.table:
            table_rounds[game.table] = game.round
            white.places[game.table], black.places[game.table] = game.white_place, game.black_place
    return len(values), table_rounds


def _in_order(rows: list[Row]) -> list[Row]:
    for row in rows:
        row.points = sum(outcome.score for outcome in row.outcomes)

    def merit(row: Row) -> tuple[int, int, int]:
        met = sum(outcome.opponent.points for outcome in row.outcomes if outcome.opponent)
        return -row.points, -met, row.participant

    ordered = sorted(rows, key=merit)
    for number, row in enumerate(ordered, 1):
        row.number = number
    return ordered


def _tables(rows: list[Row], table_rounds: dict[int, int | None]) -> list[Table]:
    places = defaultdict(list)
    for row in rows:
        for table, place in row.places.items():
            places[table].append((place, row))
    return [
        Table(number, round_, sorted(places[table], key=lambda seat: seat[0]))
        for number, (table, round_) in enumerate(table_rounds.items(), 1)
    ]
