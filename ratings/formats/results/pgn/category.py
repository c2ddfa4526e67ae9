"""The category of an event in a PGN or PDN file, from all of its games."""

import re

from ratings.formats.event import Event
from ratings.formats.parsing.scores import notation_of
from ratings.formats.parsing.speeds import agreed, in_order, speeds_named
from ratings.formats.parsing.time_controls import speeds_of_time_control
from ratings.formats.results.hints import detect_game_by_scores, names_draughts
from ratings.formats.results.pgn.moves import Moves
from ratings.formats.results.pgn.tags import TaggedGame
from ratings.words import say

DRAUGHTS_TAGS = {"gametype", "whitefmjdid", "blackfmjdid", "resultformat"}

_DRAUGHTS_VARIANT = re.compile(r"[2-4][0-9](?![0-9])")


class CategoryHints:
    def __init__(self) -> None:
        self._games: dict[str, int] = {}
        """The first line with chess moves, and with draughts moves."""
        self._time_controls: dict[tuple[str, str], int] = {}
        """The first line of each, with its event type."""
        self._two_point_results: list[tuple[str, int]] = []
        self._has_one_point = self._has_draughts_tags = False

    def add(self, game: TaggedGame, moves: Moves) -> None:
        names_a_variant = _DRAUGHTS_VARIANT.match(game["gametype"])
        self._games.setdefault("draughts" if names_a_variant else moves.game, game.line)
        self._time_controls.setdefault((game["timecontrol"], game["eventtype"]), game.line)
        self._has_draughts_tags |= not DRAUGHTS_TAGS.isdisjoint(game.tags)
        if notation_of(result := game["result"]) == "draughts":
            self._two_point_results.append((result, game.line))
        self._has_one_point |= notation_of(result) == "chess"

    def apply(self, event: Event, is_named_pdn: bool) -> None:
        """Set the event's format, category and speeds."""
        self._detect_game(event, is_named_pdn)
        if event.category == "draughts":
            event.format = "pdn"
        self._detect_speeds(event)

    def _detect_game(self, event: Event, is_named_pdn: bool) -> None:
        chess, draughts = self._games.get("chess"), self._games.get("draughts")
        if chess and draughts:
            cause = say(
                "This event has games of chess and games of draughts. "
                "Give each kind an Event name of its own."
            )
            event.error(cause, max(chess, draughts))
        elif chess:
            for text, line in self._two_point_results:
                cause = say("“{text}” is not a chess result. Write 1-0, 0-1 or 1/2-1/2.", text=text)
                event.error(cause, line)
        elif draughts or self._has_draughts_tags:
            event.category = "draughts"
        else:
            event.may_be_draughts = is_named_pdn or names_draughts(event.name)
            first = next((line for _, line in self._two_point_results), None)
            detect_game_by_scores(event, first, self._has_one_point)

    def _detect_speeds(self, event: Event) -> None:
        event.time_control = next((text for text, _ in self._time_controls if text), "")
        hints: list[set[str]] = []
        for (text, kind), line in self._time_controls.items():
            speeds = agreed(speeds_of_time_control(text, True), speeds_named(kind))
            if not speeds or speeds in hints:
                continue
            if any(map(speeds.isdisjoint, hints)):
                cause = say(
                    "This game was played at another speed (“{text}”) than earlier ones, but all "
                    "count in one category. To rate them apart, give them another Event name.",
                    text=text or kind,
                )
                event.warn(cause, line)
            hints.append(speeds)
        event.speeds = in_order(set().union(*hints))
