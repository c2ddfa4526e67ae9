"""Packs an outcome's working into one binary sheet per player. `sheets` unpacks them."""

from dataclasses import dataclass
from struct import Struct
from typing import Any

import numpy as np

from ratings.engine.arithmetic import Numbers, group_by
from ratings.engine.codes import TEXT, WHOLE, Unit, number_of
from ratings.engine.columns import Columns, Games, Ints
from ratings.engine.lines import Lines, pair
from ratings.engine.period import Outcome
from ratings.engine.working import AppliedStep, Steps

FORMAT = 1
HEADER = Struct("<I")
STEP_WORD = np.dtype("<i8")
IS_WHITE, COUNTED, HAS_FIGURES = 1, 2, 4
LINE = {
    "game": "<i4",
    "tournament": "<i4",
    "day": "<i4",
    "opponent": "<i4",
    "table": "<i4",
    "note": "<u4",
    "own_rating": "<i2",
    "opponent_rating": "<i2",
    "place": "<i4",
    "opponent_place": "<i4",
    "score": "<u1",
    "flags": "<u1",
}
FIGURES = {
    "difference": "<i2",
    "expected": "<i4",
    "k": "<i4",
    "change": "<i4",
    "opponent_deviation": "<i2",
}
GAMES_AT_ONCE = 8192
"""Few enough that their records stay in the processor's cache while each column is written."""


@dataclass(frozen=True)
class SheetIds(Columns):
    """The database ids that sheets refer to, with one row for each game."""

    game: Ints
    tournament: Ints
    white: Ints
    black: Ints
    """A player's id. A guest is encoded as `-participant_id`."""


def pack_sheets(
    outcome: Outcome, games: Games, ids: SheetIds
) -> tuple[dict[str, Any], list[bytes]]:
    """Return the legend that decodes the sheets, and each player's sheet (empty if idle)."""
    lines, players = outcome.working.lines, len(outcome.after)
    layout = list(LINE.items()) + [item for item in FIGURES.items() if item[0] in lines.figures]
    legend: dict[str, Any] = {
        "format": FORMAT,
        "line": [list(column) for column in layout],
        "decimals": dict(lines.decimals),
        "notes": {str(number_of(note.code)): note.code for note in lines.notes if note},
        "steps": {},
        "texts": {},
        "scoring": outcome.scoring,
    }
    records = _line_records(lines, games, ids, np.dtype(layout))
    counts = lines.count()
    words, word_counts = _step_words(outcome.working.steps, ids, legend, players)

    line_bytes, step_bytes = records.view(np.uint8).data, words.view(np.uint8).data
    busy = np.flatnonzero(counts + word_counts)
    line_ends = np.cumsum(counts[busy]) * records.itemsize
    step_ends = np.cumsum(word_counts[busy]) * words.itemsize
    blobs = [b""] * players
    line_start = step_start = 0
    for player, count, line_end, step_end in zip(
        busy.tolist(), counts[busy].tolist(), line_ends.tolist(), step_ends.tolist(), strict=True
    ):
        parts = HEADER.pack(count), line_bytes[line_start:line_end], step_bytes[step_start:step_end]
        blobs[player] = b"".join(parts)
        line_start, step_start = line_end, step_end
    return legend, blobs


def _line_records(lines: Lines, games: Games, ids: SheetIds, layout: np.dtype[Any]) -> Numbers:
    """Build one binary record for each line, sorted by player, with the guests' last."""
    records = np.empty(len(lines.player), layout)
    notes = np.array([number_of(note.code) if note else 0 for note in lines.notes], np.uint32)
    sides = {
        "game": (ids.game, ids.game),
        "tournament": (ids.tournament, ids.tournament),
        "day": (games.day, games.day),
        "opponent": (ids.black, ids.white),
        "table": (games.table, games.table),
        "place": (games.white_place, games.black_place),
        "opponent_place": (games.black_place, games.white_place),
    }
    for first in range(0, len(records) // 2, GAMES_AT_ONCE):
        some_games = slice(first, first + GAMES_AT_ONCE)
        rows = slice(2 * first, 2 * (first + GAMES_AT_ONCE))
        part, has_figures = records[rows], lines.has_figures[rows]
        for name, (white, black) in sides.items():
            part[name] = pair(white[some_games], black[some_games])
        for name in ("own_rating", "opponent_rating", "score"):
            part[name] = getattr(lines, name)[rows]
        for name, column in lines.figures.items():
            part[name] = column[rows] * has_figures
        part["note"] = notes[lines.note[rows]]
        part["flags"] = lines.counted[rows] * COUNTED + has_figures * HAS_FIGURES
        part["flags"][0::2] |= IS_WHITE
    return records.view(f"V{layout.itemsize}").take(group_by(lines.player).rows)


def _step_words(
    steps: Steps, ids: SheetIds, legend: dict[str, Any], players: int
) -> tuple[Numbers, Numbers]:
    """Encode all steps as 64-bit words, sorted by player. Also return each player's count."""
    if not steps:
        return np.empty(0, STEP_WORD), np.zeros(players, np.int64)
    tables = [_step_columns(step, ids, legend) for step in steps]
    owners = np.concatenate([step.players for step in steps])
    sizes = [len(step.players) for step in steps]
    widths = np.repeat([len(columns) for columns in tables], sizes)
    order = group_by(owners).rows
    starts = np.empty_like(widths)
    starts[order] = np.cumsum(widths[order]) - widths[order]
    words = np.empty(widths.sum(), STEP_WORD)
    for columns, places in zip(tables, np.split(starts, np.cumsum(sizes)[:-1]), strict=True):
        for offset, column in enumerate(columns):
            words[offset:][places] = column
    return words, np.bincount(owners, widths, minlength=players).astype(np.int64)


def _step_columns(step: AppliedStep, ids: SheetIds, legend: dict[str, Any]) -> list[Numbers | int]:
    """Return the step's number and figures, and describe them in the legend."""
    figures: dict[str, tuple[Unit, Numbers]] = {
        name: (unit, step.figures[name]) for name, unit in step.kind.units.items()
    }
    if step.line is not None:
        figures["@tournament"] = WHOLE, ids.tournament[step.line >> 1]
    if step.adjustment is not None:
        figures["@adjustment"] = WHOLE, step.adjustment
    number = number_of(" ".join([step.kind.code, *figures]))
    legend["steps"][str(number)] = {
        "code": step.kind.code,
        "figures": [[name, *unit] for name, (unit, _) in figures.items()],
    }
    columns = (_numbered(got, legend) if unit == TEXT else got for unit, got in figures.values())
    return [number, *columns]


def _numbered(texts: Numbers, legend: dict[str, Any]) -> Numbers:
    numbers = {text: number_of(text) for text in sorted(set(texts))}
    legend["texts"].update({str(number): str(text) for text, number in numbers.items()})
    return np.array([numbers[text] for text in texts], np.int64)
