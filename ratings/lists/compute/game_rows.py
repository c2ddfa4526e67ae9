"""Stored games, or those of a file, turned into the engine's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from ratings.base.bulk import batches
from ratings.engine.columns import GUEST, NO_RATING, Columns, Games, Ints
from ratings.engine.ordering import EventHeading, counting_order, event_numbers
from ratings.engine.sheets import SheetIds
from ratings.formats.event import Event
from ratings.lists.compute.fetching import Ordinal, OrZero, fetch_ints, locate
from ratings.lists.compute.roster import Roster
from ratings.tournaments.models import Tournament
from ratings.tournaments.models.game import GameQuerySet

_COLUMNS = {
    "game": "id",
    "tournament": "tournament_id",
    "white_participant": "white_id",
    "black_participant": "black_id",
    "white_player": OrZero("white__player_id"),
    "black_player": OrZero("black__player_id"),
    "score": "white_score",
    "black_score": "black_score",
    "played": "played",
    "day": Ordinal("day"),
    "round": OrZero("round"),
    "sequence": "sequence",
    "white_rating": OrZero("white_rating"),
    "black_rating": OrZero("black_rating"),
    "table": "table",
    "white_place": "white_place",
    "black_place": "black_place",
}


@dataclass(frozen=True)
class GameRows(Columns):
    """Games that still name everything by its key, with 0 for no player."""

    game: Ints
    tournament: Ints
    white_participant: Ints
    black_participant: Ints
    white_player: Ints
    black_player: Ints
    score: Ints
    black_score: Ints
    played: Ints
    day: Ints
    round: Ints
    sequence: Ints
    white_rating: Ints
    black_rating: Ints
    table: Ints
    white_place: Ints
    black_place: Ints

    def players(self) -> set[int]:
        return {*self.white_player.tolist(), *self.black_player.tolist()} - {0}


@dataclass(frozen=True)
class PeriodGames:
    rows: GameRows
    tournaments: Mapping[int, tuple[EventHeading, str]]
    """The heading and the system of each."""

    @classmethod
    def fetch(cls, games: GameQuerySet) -> "PeriodGames":
        rows = GameRows(*fetch_ints(games, *_COLUMNS.values()))  # type: ignore[arg-type]
        details = Tournament.objects.values_list("id", "name", "start", "end", "system")
        tournaments = {
            key: (EventHeading(name, start, end), system)
            for keys in batches(np.unique(rows.tournament).tolist())
            for key, name, start, end, system in details.filter(id__in=keys)
        }
        return cls(rows, tournaments)

    @classmethod
    def of_event(cls, event: Event, player_keys: Sequence[int | None], day: date) -> "PeriodGames":
        """A file's games, before they have keys. `day` stands in for missing dates."""
        end = event.end or day
        entrants, pairings = event.entrants, event.pairings
        rows = GameRows.build(
            len(pairings),
            white_player=[player_keys[game.white] or 0 for game in pairings],
            black_player=[player_keys[game.black] or 0 for game in pairings],
            white_rating=[
                game.white_rating or entrants[game.white].rating or 0 for game in pairings
            ],
            black_rating=[
                game.black_rating or entrants[game.black].rating or 0 for game in pairings
            ],
            score=[game.white_score for game in pairings],
            black_score=[game.black_score for game in pairings],
            played=[game.played for game in pairings],
            day=[(game.day or end).toordinal() for game in pairings],
            round=[game.round or 0 for game in pairings],
            sequence=np.arange(len(pairings)),
            table=[game.table for game in pairings],
        )
        return cls(rows, {0: (EventHeading(event.name, event.start or end, end), event.system)})

    def for_engine(self, roster: Roster) -> tuple[Games, SheetIds]:
        """In counting order. Whoever has not joined by the roster's day is a guest."""
        keys = np.array(sorted(self.tournaments), np.int32)
        headings = [self.tournaments[key][0] for key in keys.tolist()]
        is_match = [self.tournaments[key][1] == Tournament.System.MATCH for key in keys.tolist()]
        event, _ = locate(keys, self.rows.tournament)
        order = counting_order(headings, event, self.rows.day, self.rows.round, self.rows.sequence)
        rows, event = self.rows.take(order), event[order]
        white, white_known = roster.rows_of(rows.white_player)
        black, black_known = roster.rows_of(rows.black_player)
        games = Games.build(
            len(rows),
            white=np.where(white_known, white, GUEST),
            black=np.where(black_known, black, GUEST),
            white_rating=np.where(white_known, NO_RATING, rows.white_rating),
            black_rating=np.where(black_known, NO_RATING, rows.black_rating),
            score=rows.score,
            withheld=(2 - rows.score - rows.black_score) * rows.played,
            played=rows.played,
            day=rows.day,
            event=event_numbers(headings)[event],
            event_start=np.array([heading.start.toordinal() for heading in headings])[event],
            event_end=np.array([heading.end.toordinal() for heading in headings])[event],
            in_match=np.array(is_match)[event],
            table=rows.table,
            white_place=rows.white_place,
            black_place=rows.black_place,
        )
        return games, SheetIds(
            game=rows.game,
            tournament=rows.tournament,
            white=np.where(white_known, rows.white_player, -rows.white_participant),
            black=np.where(black_known, rows.black_player, -rows.black_participant),
        )
