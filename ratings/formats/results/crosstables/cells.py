"""A crosstable's cell for one round, in the notation of any of the usual programs."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ratings.formats.results.chart import EMPTY, Cell

COLOURS = {"w": "w", "b": "b", "z": "b", "s": "b", "n": "b"}
UNPLAYED = {"+": 2, "-": 0}
ONE_POINT = {"1": 2, "½": 1, "=": 1, "0": 0}
TWO_POINTS = {"2": 2, "1": 1, "0": 0}
OUTCOMES = {"w": 2, "d": 1, "l": 0}

_HALF = re.compile(r"(?<![0-9])(?:0?[.,]5|1/2)$")
_NOTATIONS = (
    r"(?P<opponent>[0-9]{1,5})(?P<colour>[wbzsn])(?P<mark>[012½=+-]?)",  # 31b1
    r"(?P<mark>[012½=+-]?)/(?P<opponent>[0-9]{1,5})(?P<colour>[wbzsn])",  # 2/8w
    r"(?P<opponent>[0-9]{0,5}):(?P<mark>[wdl01½=+-]?)",  # 27:W
    r"(?P<mark>[+=-])(?P<opponent>[0-9]{1,5})(?P<colour>[wbzsn])(?P<signed>)",  # +31b
    r"(?:-(?=.)|bye)?(?P<mark>[012½=+-]?)",  # no opponent
)
_PATTERNS = [re.compile(notation) for notation in _NOTATIONS]
_SIGNS = {"+": "w", "=": "d", "-": "l"}


class Written(NamedTuple):
    opponent: int
    colour: str
    mark: str


Results = dict[int, tuple[str, Written | None]]
"""A row's cells by round: the text of each, and what it says."""


@lru_cache(maxsize=65536)
def parse_cell(text: str) -> Written | None:
    plain = "".join(text.lower().split()).lstrip("'").replace("−", "-").replace("–", "-")
    plain = _HALF.sub("½", re.sub(r"[.,]0+$", "", plain[:40]))
    for pattern in _PATTERNS:
        if found := pattern.fullmatch(plain):
            parts = found.groupdict("")
            mark = _SIGNS[parts["mark"]] if "signed" in parts else parts["mark"]
            return Written(int(parts.get("opponent") or 0), parts.get("colour", ""), mark)
    return None


def scale_of(cells: Iterable[Written | None]) -> dict[str, int]:
    """Detect chess or draughts scoring (where 1 is a draw), by which fits more of the cells."""
    marks = Counter(cell.mark for cell in cells if cell and cell.opponent)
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
