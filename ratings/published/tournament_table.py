"""The public crosstable of a tournament, in order of points."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from ratings.players.privacy import Shown
from ratings.published.people import shown_participants
from ratings.tournaments.models import Bye, Tournament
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
    games = list(valid.values_list(*GAME_FIELDS, named=True))
    byes = Bye.objects.filter(participant__tournament=tournament)
    enter_results(rows, games, byes.values_list("participant", "round", "score") if games else ())
    ranked = sorted((row for row in rows.values() if row.results), key=_rank_order)
    for number, row in enumerate(ranked, 1):
        row.number = number
    rounds = round_columns(result.round for row in ranked for result in row.results)
    board_games = _board_games(ranked, {game.table: game.round for game in games if game.table})
    return TournamentTable(ranked, rounds, board_games, len(board_games) or len(games))


def _rank_order(row: ParticipantRow) -> tuple[int, int, int]:
    """Sort by points, then by the points of the opponents met."""
    met = sum(result.opponent.points for result in row.results if result.opponent)
    return -row.points, -met, row.participant


def _board_games(rows: list[ParticipantRow], rounds: dict[int, int | None]) -> list[BoardGame]:
    places = defaultdict(list)
    for row in rows:
        for table, place in row.places.items():
            places[table].append((place, row))
    return [
        BoardGame(number, round_, sorted(places[table], key=lambda seat: seat[0]))
        for number, (table, round_) in enumerate(rounds.items(), 1)
    ]
