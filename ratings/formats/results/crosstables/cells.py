"""A crosstable's cell for one round, in the notation of any of the usual programs."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ratings.formats.parsing.scores import GARBLED_HALF
from ratings.formats.results.chart import EMPTY, Cell

COLOURS = {**dict.fromkeys("wvhб", "w"), **dict.fromkeys("bzsnpcčч", "b")}
BESIDE_A_WHITE_B = frozenset("npcč")
"""Black in the languages in which b is White: noirs, pretas, czarne."""
UNPLAYED = {"+": 2, "h": 1, "-": 0}
ONE_POINT = {"1": 2, "½": 1, "=": 1, "0": 0}
TWO_POINTS = {"2": 2, "1": 1, "0": 0}
OUTCOMES = {"w": 2, "d": 1, "l": 0}
PART_SEPARATOR = "\t"
"""Stands between the cells of a round that takes several."""

_HALF = re.compile(rf"{GARBLED_HALF}|(?<![0-9])(?:0?[.,]5|1/2)$")
_OPPONENT = "(?P<opponent>[0-9]{1,5})"
_COLOUR = f"[{''.join(COLOURS)}]"
_MARK = "[012½=x+-]?|[01](?:k|ff?)"
_NOTATIONS = (
    rf"{_OPPONENT}(?P<colour>{_COLOUR}|-(?=[+-]))(?P<mark>{_MARK})",  # 31b1
    rf"(?P<mark>[0-9]{{1,2}}|[½=+-]?)/{_OPPONENT}(?P<colour>{_COLOUR})",  # 2/8w
    r"(?P<opponent>[0-9]{0,5}):(?P<mark>[wdl01½=+-]?)",  # 27:W
    rf"(?P<code>[+=-]){_OPPONENT}(?P<colour>{_COLOUR})",  # +31b
    rf"(?P<code>[wdlxfh]){_OPPONENT}(?:\((?P<colour>[wb])\))?",  # W31
    r"(?P<code>[hbu]|[xf](?=[0-]))(?:0|-*)",  # H---
    r"(?:-{1,2}(?=.)|bye)?(?P<mark>[012½=+-]?)",  # no opponent
)
_PATTERNS = [re.compile(notation) for notation in _NOTATIONS]
_WHO = re.compile(rf"[ -]*(?:bye|({_COLOUR})? ?([0-9]{{1,5}})?[ -]*({_COLOUR})?)[ -]*")
_MARK_APART = re.compile(f"{_MARK}|[wdl]")
_MARKS = {"x": "=", "1k": "+", "1f": "+", "1ff": "+", "0k": "-", "0f": "-", "0ff": "-"}
_CODES = {
    **{"+": "w", "=": "d", "-": "l", "w": "w", "d": "d", "l": "l"},
    # US Chess: forfeits, a full-point and a half-point bye, and unpaired.
    **{"x": "+", "f": "-", "b": "+", "h": "h", "u": ""},
}


class Written(NamedTuple):
    opponent: int
    colour: str
    mark: str


Results = dict[int, tuple[str, Written | None]]
"""A row's cells by round: the text of each, and what it says."""


@lru_cache(maxsize=65536)
def parse_cell(text: str) -> Written | None:
    parts = [_plain(part) for part in text[:80].split(PART_SEPARATOR)]
    if len(parts) > 1:
        if written := _parse_parts(parts):
            return written
        if sum(any(map(str.isdigit, part)) for part in parts) > 1:
            return None
    for pattern in _PATTERNS:
        if found := pattern.fullmatch("".join(parts)):
            cell = found.groupdict("")
            mark = (
                _CODES[cell["code"]] if "code" in cell else _MARKS.get(cell["mark"], cell["mark"])
            )
            return Written(int(cell.get("opponent") or 0), cell.get("colour", "").strip("-"), mark)
    return None


def _plain(text: str) -> str:
    plain = "".join(text.lower().split()).lstrip("'").replace("−", "-").replace("–", "-")
    return _HALF.sub("½", re.sub(r"[.,]0+$", "", plain))


def _parse_parts(parts: list[str]) -> Written | None:
    """Read an opponent and perhaps a colour, with the result in a last cell of its own."""
    *who, mark = parts
    found = _WHO.fullmatch(" ".join(who))
    if not found or not _MARK_APART.fullmatch(mark) or re.fullmatch("-[012]", who[0]):
        return None
    opponent, colour = int(found[2] or 0), found[1] or found[3] or ""
    if colour and not opponent and len(who) == 1:  # “W” and “2” are a win against number 2.
        return None
    return Written(opponent, colour, _MARKS.get(mark, mark))


def scale_of(cells: Iterable[Written | None]) -> dict[str, int]:
    """Detect chess or draughts scoring (where 1 is a draw), by which fits more of the cells.

    If many marks are above 2, draws are graded, as 6-4 is beside a win of 12-0.
    """
    marks = Counter(cell.mark for cell in cells if cell and cell.opponent)
    numbers = {int(mark): count for mark, count in marks.items() if mark.isdecimal()}
    high = sum(count for number, count in numbers.items() if number > 2)
    if high > 1 and 5 * high > marks.total():
        graded = {str(number): min(number, 1) for number in numbers}
        return graded | ({str(max(numbers)): 2} if 0 in numbers else {})
    as_draughts = abs(marks["2"] - marks["0"]) + marks["½"] + marks["="]
    as_chess = abs(marks["1"] - marks["0"]) + marks["2"]
    return TWO_POINTS if as_draughts < as_chess else ONE_POINT


def cell_of(written: Written | None, scale: dict[str, int]) -> Cell | None:
    """Convert a parsed cell, or return None if it is no result on this scale."""
    if written is None:
        return None
    opponent, colour, mark = written.opponent, COLOURS.get(written.colour, ""), written.mark
    if not opponent and mark in ("", "0", "-"):
        return EMPTY
    if not mark:
        return Cell(opponent, colour)
    if mark in UNPLAYED:
        return Cell(opponent, colour, UNPLAYED[mark])
    score = scale.get(mark, OUTCOMES.get(mark))
    return None if score is None else Cell(opponent, colour, score, played=True)
