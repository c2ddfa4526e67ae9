"""Typed lines such as “Tove - Omar 1-0”, among greetings and headings."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PureWindowsPath

from ratings.formats.event import Bye, Event, Pairing
from ratings.formats.limits import Limits, check_size
from ratings.formats.parsing import fields
from ratings.formats.parsing.dates import DateColumn
from ratings.formats.parsing.grid import TOP_ROWS, Grid
from ratings.formats.parsing.scores import UNDECIDED, notation_of, read_score
from ratings.formats.results.chart import warn_of_open_games, warn_of_undated_games
from ratings.formats.results.hints import detect_game_by_scores, names_draughts
from ratings.formats.results.tables.events import EventRows
from ratings.formats.results.tables.outcomes import BYES
from ratings.formats.results.typed.lines import (
    Occasion,
    TypedGame,
    beside_occasion,
    ends_in_a_result,
    looks_like_a_game,
    read_game,
    read_occasion,
    tidy,
)
from ratings.names.folding import fold
from ratings.words import Refusal, say

MOST_OTHER_LINES = 1000


def read_typed_lines(grid: Grid, filename: str, limits: Limits) -> list[Event] | None:
    """Return the event, or None if the first lines are no typed games."""
    top = [text for _, text in islice(_lines(grid), TOP_ROWS)]
    found = [each[1] for each in map(read_game, top) if each]
    games = [game for game in found if game.black and game.result not in UNDECIDED]
    # In a table of another kind, a hyphen in a name can make a row look like a game.
    with_figures = sum(any(map(str.isdigit, text)) for text in top)
    if 2 * len(games) <= sum(map(ends_in_a_result, top)) or 4 * len(games) < with_figures:
        return None
    name = PureWindowsPath(filename).stem
    typed = _Typed(Event("lines", name), 2 * sum(game.result_first for game in games) > len(games))
    for count, (line, text) in enumerate(_lines(grid), 1):
        check_size(limits, games=count - MOST_OTHER_LINES, players=len(typed.event.entrants))
        try:
            typed.add(line, text)
        except Refusal as fault:
            typed.event.error(fault.cause, line)
    return [typed.finish()]


def _lines(grid: Grid) -> Iterator[tuple[int, str]]:
    """Yield the lines that hold something. Of a sheet, the cells of a row are one line."""
    if grid.sheet:
        lines = ((row.line, "\t".join(filter(None, row.cells))) for row in grid)
    else:
        found = re.finditer(r"^.*", grid.text, re.MULTILINE)
        lines = ((line, each[0]) for line, each in enumerate(found, 1))
    return ((line, tidy(text)) for line, text in lines if re.search(r"\w", text))


class _Typed:
    def __init__(self, event: Event, result_first: bool) -> None:
        self.event = event
        self._result_first = result_first
        self._rows = EventRows(event, set())
        self._occasion = Occasion()
        self._days: list[str] = []
        self._others: list[tuple[int, str]] = []
        self._open_lines: list[int] = []
        self._notations: dict[str | None, int] = {}

    def add(self, line: int, text: str) -> None:
        own, game = read_game(text) or (Occasion(), None)
        if game and (game.black is None or game.result_first == self._result_first):
            self._add_game(line, game, own.round or self._occasion.round, own.day)
            return
        heading, rest = read_occasion(text), beside_occasion(text)
        is_heading = any(heading) and not (game or looks_like_a_game(rest))
        if is_heading:
            self._follow(heading)
        if not is_heading or len(rest.split()) > 2:
            self._others.append((line, text))

    def finish(self) -> Event:
        event = self.event
        column = DateColumn(lambda: self._days, event.findings)
        for game, text in zip(event.pairings, self._days, strict=True):
            try:
                game.day = column.read(text, game.line) if text else None
            except Refusal as fault:
                event.error(fault.cause, game.line)
        warn_of_undated_games(event, [game for game in event.pairings if not game.day])
        warn_of_open_games(event, len(self._open_lines), min(self._open_lines, default=None))
        event.may_be_draughts = names_draughts(event.name)
        detect_game_by_scores(event, self._notations.get("draughts"), "chess" in self._notations)
        self._tell_of_other_lines()
        return event

    def _follow(self, heading: Occasion) -> None:
        """Take a heading's round and day for the games below it. An evening may have several."""
        self._occasion = Occasion(
            heading.round or self._occasion.round, heading.day or self._occasion.day
        )

    def _add_game(self, line: int, game: TypedGame, round_: int | None, day: str) -> None:
        score = read_score(game.result)
        sides = [side for side in (game.white, game.black) if side]
        present = [side for side in sides if side.player.lower() not in BYES]
        entrants = [self._rows.entrant(side.player, "", "", line) for side in present]
        if len(entrants) == 1:
            points = score[sides.index(present[0])] if score else 0
            self.event.byes.append(Bye(entrants[0], round_, points))
        elif score is None or not entrants:
            self._open_lines.append(line)
        else:
            pairing = Pairing(entrants[0], entrants[1], *score, round_, line=line)
            ratings = [fields.rating_of(side.rating, self.event, line) for side in sides]
            pairing.white_rating, pairing.black_rating = ratings
            self.event.pairings.append(pairing)
            self._days.append(day or self._occasion.day)
            self._notations.setdefault(notation_of(game.result), line)

    def _tell_of_other_lines(self) -> None:
        """Note each line that was left out. If it may hold a result, that is a warning."""
        names = {word for each in self.event.entrants for word in fold(each.name).split()}
        for line, text in self._others:
            mentioned = {word for word in fold(text).split() if len(word) > 2} & names
            if looks_like_a_game(text) or (mentioned and len(text.split()) > 2):
                cause = say(
                    "“{text}” was not read as a game. If it is one, write it like “Ann - Bob 1-0”.",
                    text=text[:80],
                )
                self.event.warn(cause, line)
            else:
                self.event.note(say("“{text}” is no game, and was left out.", text=text[:80]), line)
