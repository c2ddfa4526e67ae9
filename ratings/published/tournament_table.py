"""The public crosstable of a tournament, in order of points."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Min, Sum

from ratings.players.privacy import Shown
from ratings.published.people import shown_participants
from ratings.tournaments.models import Bye, Tournament
from ratings.tournaments.models.game import GameQuerySet
from ratings.web.crosstable import CrosstableRow, enter_results, round_columns

GAME_FIELDS = (
    *("white", "black", "white_score", "black_score", "round", "played", "colours_known"),
    *("table", "white_place", "black_place"),
)


@dataclass(eq=False)
class ParticipantRow(CrosstableRow):
    participant: int
    player: int | None
    shown: Shown
    reported_rating: int | None


class BoardGame(NamedTuple):
    number: int
    round: int | None
    places: list[tuple[int, ParticipantRow]]


class TournamentTable(NamedTuple):
    rows: list[ParticipantRow]
    rounds: list[int]
    board_games: list[BoardGame]
    games: int


def tournament_table(tournament: Tournament) -> TournamentTable:
    participants = tournament.participants.all()
    shown = shown_participants(participants)
    rows = {
        pk: ParticipantRow(pk, player, shown[pk], rating, label=shown[pk].name)
        for pk, player, rating in participants.values_list("pk", "player", "rating")
    }
    valid = tournament.games.valid().order_by("day", "round", "sequence")
    games = list(valid.filter(table=0).values_list(*GAME_FIELDS, named=True))
    pairs = valid.exclude(table=0)
    board_games = _board_games(rows, pairs) if pairs.exists() else []
    byes = Bye.objects.filter(participant__tournament=tournament)
    enter_results(rows, games, byes.values_list("participant", "round", "score") if games else ())
    met = _points_met(rows.values(), board_games)
    ranked = sorted(
        (row for row in rows.values() if row.results or row.places),
        key=lambda row: (-row.points, -met[row], row.participant),
    )
    for number, row in enumerate(ranked, 1):
        row.number = number
    for game in board_games:
        game.places.sort(key=lambda seat: (seat[0], seat[1].number))
    rounds = round_columns(result.round for row in ranked for result in row.results)
    return TournamentTable(ranked, rounds, board_games, len(board_games) or len(games))


def _board_games(rows: dict[int, ParticipantRow], pairs: GameQuerySet) -> list[BoardGame]:
    """Enter places and points. The database adds them up, as 200 players make 19,900 pairs."""
    starts = {}
    seats = defaultdict(list)
    for side in ("white", "black"):
        sums = (
            pairs.order_by()
            .values_list(side, "table", f"{side}_place", "day", "round")
            .annotate(Sum(f"{side}_score"), Min("sequence"))
        )
        for participant, table, place, day, round_, points, sequence in sums:
            row = rows[participant]
            if table not in row.places:
                seats[table].append((place, row))
            row.places[table] = place
            row.points += points
            starts[table] = (day, round_ or 0, sequence)
    return [
        BoardGame(number, starts[table][1] or None, seats[table])
        for number, table in enumerate(sorted(starts, key=starts.__getitem__), 1)
    ]


def _points_met(
    rows: Iterable[ParticipantRow], games: list[BoardGame]
) -> dict[ParticipantRow, int]:
    """Add up the points of each row's opponents, which break a tie."""
    met = {row: sum(each.opponent.points for each in row.results if each.opponent) for row in rows}
    for game in games:
        at_table = sum(row.points for _, row in game.places)
        for _, row in game.places:
            met[row] += at_table - row.points
    return met
