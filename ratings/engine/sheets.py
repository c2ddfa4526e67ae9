"""Reads a player's stored sheet. The format is fixed: see docs/rules/sheet-format.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

import numpy as np

from ratings.engine.codes import NOTES, STEP_KINDS, Unit
from ratings.engine.columns import NO_RATING
from ratings.engine.lines import UNPLAYED
from ratings.engine.packing import COUNTED, HAS_FIGURES, HEADER, IS_WHITE, STEP_WORD
from ratings.words import Message, numeral

Figure = int | Decimal | str


@dataclass(frozen=True)
class Line:
    """One game. A figure that the rules did not use is None."""

    game: int
    tournament: int
    day: date
    opponent: int
    is_white: bool
    own_rating: int | None
    opponent_rating: int | None
    difference: int | None
    capped: bool
    expected: Decimal | None
    score: int
    """In half points."""
    k: Decimal | None
    change: Decimal | None
    """In rating points."""
    played: bool
    """If False, ignore `score`: both sides may have forfeited."""
    counted: bool
    note: Message | None
    table: int
    place: int
    opponent_place: int
    opponent_deviation: int | None = None


@dataclass(frozen=True)
class Step:
    code: str
    message: Message
    adjustment: int | None
    tournament: int | None
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Sheet:
    lines: list[Line]
    steps: list[Step]
    scoring: str
    """The rule set's `scoring`, which decides the scale of scores and expected scores."""


def unpack_sheet(legend: dict[str, Any], blob: bytes) -> Sheet:
    scoring = legend.get("scoring", "chess")
    if not blob:
        return Sheet([], [], scoring)
    layout = np.dtype([tuple(column) for column in legend["line"]])
    (count,) = HEADER.unpack_from(blob)
    records = np.frombuffer(blob, layout, count, HEADER.size).tolist()
    names = [name for name, _ in legend["line"]]
    lines = [_line(legend, dict(zip(names, record, strict=True))) for record in records]
    words = iter(np.frombuffer(blob[HEADER.size + count * layout.itemsize :], STEP_WORD).tolist())
    steps = []
    for number in words:
        kind = legend["steps"][str(number)]
        steps.append(_step(legend, kind, {name: next(words) for name, *_ in kind["figures"]}))
    return Sheet(lines, steps, scoring)


def _line(legend: dict[str, Any], stored: dict[str, int]) -> Line:
    def figure(name: str) -> Decimal | None:
        if name not in stored or not stored["flags"] & HAS_FIGURES:
            return None
        number, decimals = stored[name], legend["decimals"].get(name, 0)
        return _short(number, decimals) if name == "k" else Decimal(number).scaleb(-decimals)

    own, other = stored["own_rating"], stored["opponent_rating"]
    difference = None if figure("difference") is None else stored["difference"]
    note = legend["notes"].get(str(stored["note"]))
    return Line(
        game=stored["game"],
        tournament=stored["tournament"],
        day=date.fromordinal(max(stored["day"], 1)),
        opponent=stored["opponent"],
        is_white=bool(stored["flags"] & IS_WHITE),
        own_rating=None if own == NO_RATING else own,
        opponent_rating=None if other == NO_RATING else other,
        difference=difference,
        capped=difference not in (None, own - other),
        expected=figure("expected"),
        score=stored["score"],
        k=figure("k"),
        change=figure("change"),
        played=note != UNPLAYED.code,
        counted=bool(stored["flags"] & COUNTED),
        note=note and (Message(NOTES[note].sentence) if note in NOTES else _raw_message(note, {})),
        table=stored["table"],
        place=stored["place"],
        opponent_place=stored["opponent_place"],
        opponent_deviation=stored.get("opponent_deviation") or None,
    )


def _step(legend: dict[str, Any], kind: dict[str, Any], stored: dict[str, int]) -> Step:
    adjustment, tournament = stored.pop("@adjustment", None), stored.pop("@tournament", None)
    units = {name: Unit(*unit) for name, *unit in kind["figures"]}
    figures = {name: _figure(legend, number, units[name]) for name, number in stored.items()}
    shown = {name: _shown(value, units[name]) for name, value in figures.items()}
    known = STEP_KINDS.get(kind["code"])
    readable = known is not None and known.units.keys() <= shown.keys()
    message = (
        Message(known.sentence, shown) if known and readable else _raw_message(kind["code"], shown)
    )
    return Step(kind["code"], message, adjustment, tournament, figures)


def _figure(legend: dict[str, Any], number: int, unit: Unit) -> Figure:
    if unit.form == "text":
        return str(legend["texts"][str(number)])
    if unit.form == "halves":
        return Decimal(number) / 2
    if unit.form == "short":
        return _short(number, unit.decimals)
    return Decimal(number).scaleb(-unit.decimals) if unit.decimals else number


def _short(number: int, decimals: int) -> Decimal:
    """Scale to a decimal without trailing zeros."""
    return Decimal(number) / 10**decimals


def _shown(value: Figure, unit: Unit) -> Figure | Message | date:
    if unit.form == "day":
        return date.fromordinal(int(value))
    if isinstance(value, str) or value == 0 or (value > 0 and unit.form != "signed"):
        return value
    return numeral(f"{value:+}")


def _raw_message(code: str, figures: Mapping[str, object]) -> Message:
    """Show the raw code and figures, for a rule set that is no longer installed."""
    words = [code, *(f"{name}={value}" for name, value in figures.items())]
    return Message("{code}", {"code": " ".join(words)})
