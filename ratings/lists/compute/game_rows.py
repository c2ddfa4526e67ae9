"""Stored games, or those of a file, turned into the engine's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date

import numpy as np
from django.db.models import Func

from ratings.base.bulk import batches
from ratings.engine.columns import GUEST, Columns, Games, Ints
from ratings.engine.ordering import EventHeading
from ratings.engine.packing import SheetIds
from ratings.formats.event import Event
from ratings.lists.compute.fetching import Ordinal, OrZero, fetch_ints, locate
from ratings.lists.compute.roster import Roster
from ratings.offline.games import engine_games, heading_of, pairing_columns
from ratings.tournaments.models import Tournament
from ratings.tournaments.models.game import GameQuerySet

_SOURCES: dict[str, str | Func] = {
    "game": "id",
    "white_participant": "white_id",
    "black_participant": "black_id",
    "white_player": OrZero("white__player_id"),
    "black_player": OrZero("black__player_id"),
    "score": "white_score",
    "day": Ordinal("day"),
    "round": OrZero("round"),
    "white_rating": OrZero("white_rating"),
    "black_rating": OrZero("black_rating"),
}
"""Where `GameRows` gets each column that is not simply the game's field of that name."""


@dataclass(frozen=True)
class GameRows(Columns):
    """Games with database ids in place of the engine's row numbers. 0 means no player."""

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
        sources = (_SOURCES.get(each.name, each.name) for each in fields(GameRows))
        rows = GameRows(*fetch_ints(games, *sources))
        details = Tournament.objects.values_list("id", "sorts_as", "name", "start", "end", "system")
        tournaments = {
            key: (EventHeading(sorts_as or name, start, end), system)
            for keys in batches(np.unique(rows.tournament).tolist())
            for key, sorts_as, name, start, end, system in details.filter(id__in=keys)
        }
        return cls(rows, tournaments)

    @classmethod
    def of_event(cls, event: Event, player_ids: Sequence[int | None], day: date) -> "PeriodGames":
        """Take the games of a file that is not stored yet. `day` stands in for missing dates."""
        columns = pairing_columns([event], [[pk or 0 for pk in player_ids]], day)
        return cls(GameRows.build(len(event.pairings), **columns), {0: heading_of(event, day)})

    def along_with(self, other: "PeriodGames") -> "PeriodGames":
        columns = zip(self.rows.columns().values(), other.rows.columns().values(), strict=True)
        rows = GameRows(*map(np.concatenate, columns))
        return PeriodGames(rows, {**self.tournaments, **other.tournaments})

    def for_engine(self, roster: Roster) -> tuple[Games, SheetIds]:
        """Return the games in counting order. Whoever has not joined by that date is a guest."""
        rows, tournament_ids = self.rows, sorted(self.tournaments)
        columns = rows.columns()
        columns["tournament"], _ = locate(np.array(tournament_ids, np.int32), rows.tournament)
        sheet_ids = {"game": rows.game, "tournament": rows.tournament}
        for side in ("white", "black"):
            player_ids = columns[f"{side}_player"]
            roster_rows, joined = roster.rows_of(player_ids)
            columns[f"{side}_player"] = np.where(joined, roster_rows, GUEST)
            sheet_ids[side] = np.where(joined, player_ids, -columns[f"{side}_participant"])
        games, order = engine_games([self.tournaments[each] for each in tournament_ids], columns)
        return games, SheetIds(**{name: ids[order] for name, ids in sheet_ids.items()})
