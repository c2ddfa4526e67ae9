"""Where the marks of a study's chart go.

Places are percentages, so that the chart takes any width while its text keeps its size.
"""

from collections.abc import Sequence
from datetime import date
from itertools import count, pairwise
from typing import Any, NamedTuple

from django.utils.formats import date_format

MOST_BANDS = 5
MOST_DOTS = 24
MOST_DATES = 4
Mark = tuple[str, str]


class Scale(NamedTuple):
    low: float
    high: float
    start: int
    end: int

    def place(self, value: float) -> str:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return f"{self.start + (self.end - self.start) * share:.2f}%"


class Line(NamedTuple):
    name: dict[str, Any]
    dots: list[Mark]
    segments: list[tuple[Mark, Mark]]


class Drawing(NamedTuple):
    chart: dict[str, Any]
    lines: list[Line]
    levels: list[tuple[str, int]]
    labels: list[tuple[str, object]]
    diagonal: tuple[Mark, Mark] | None


def draw(chart: dict[str, Any]) -> Drawing | None:
    """From a stored `Chart`. Nothing when it has no figures."""
    points = [(x, y) for each in chart["series"] for x, y in each["points"] if y is not None]
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    labels: list[tuple[str, object]]
    if chart["across"]:
        levels = _round_levels([*xs, *ys])
        across = Scale(levels[0], levels[-1], 0, 100)
        labels = [(across.place(level), level) for level in levels]
    else:
        levels, across = _round_levels(ys), Scale(min(xs), max(xs), 2, 98)
        labels = [
            (across.place(day), date_format(date.fromordinal(day), "M Y")) for day in _some(xs)
        ]
    up = Scale(levels[0], levels[-1], 100, 0)
    low, high = ((across.place(level), up.place(level)) for level in (levels[0], levels[-1]))
    return Drawing(
        chart,
        [_line(series, across, up) for series in chart["series"]],
        [(up.place(level), level) for level in levels],
        labels,
        (low, high) if chart["across"] else None,
    )


def _line(series: dict[str, Any], across: Scale, up: Scale) -> Line:
    marks = [None if y is None else (across.place(x), up.place(y)) for x, y in series["points"]]
    dots = [mark for mark in marks if mark]
    segments = [(a, b) for a, b in pairwise(marks) if a and b]
    return Line(series["name"], dots if len(dots) <= MOST_DOTS else dots[-1:], segments)


def _round_levels(values: Sequence[float]) -> range:
    low, high = min(values), max(values)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * MOST_BANDS)
    first = int(low // step) * step
    return range(first, max(-int(-high // step) * step, first + step) + 1, step)


def _some(days: Sequence[int]) -> list[int]:
    """Evenly spaced, back from the last."""
    distinct = sorted(set(days))
    every = max(-(-(len(distinct) - 1) // (MOST_DATES - 1)), 1)
    return distinct[::-every][::-1]
