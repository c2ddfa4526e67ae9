"""Lays out line charts, for a player's history and for the lab's studies.

Coordinates are percentages, so that a chart takes any width while its text keeps its size.
"""

from collections.abc import Sequence
from datetime import date
from itertools import count, pairwise
from typing import Any, NamedTuple

from ratings.web.templatetags.figures import short_month

MOST_BANDS = 5
RATING_STEPS = (10, 25, 50, 100, 200, 500, 1000, 5000)
MOST_HISTORY_DOTS, MOST_STUDY_DOTS = 48, 24
MOST_STUDY_DATES = 4


class Axis(NamedTuple):
    """Maps the values from `low` to `high` onto the percentages from `start` to `end`."""

    low: float
    high: float
    start: int
    end: int

    def place(self, value: float) -> str:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return f"{self.start + (self.end - self.start) * share:.2f}%"

    def ticks(self, values: Sequence[int]) -> list[tuple[str, int]]:
        return [(self.place(value), value) for value in values]

    def month_ticks(self, ordinals: Sequence[int]) -> list[tuple[str, str]]:
        return [(self.place(day), short_month(date.fromordinal(day))) for day in ordinals]


class Point(NamedTuple):
    x: str
    y: str
    x_value: Any
    y_value: float

    @property
    def day(self) -> date:
        return date.fromordinal(self.x_value)


class Curve(NamedTuple):
    name: Any
    dots: list[Point]
    segments: list[tuple[Point, Point]]


class Drawing(NamedTuple):
    curves: list[Curve]
    levels: list[tuple[str, int]]
    """The horizontal grid lines, each with its height."""
    labels: Sequence[tuple[str, object]]
    mark: str = ""
    """Where a vertical line marks a day, if it does."""


def history_chart(
    history: Sequence[tuple[date, int | None]], marked: date | None = None
) -> Drawing | None:
    """Lay out ratings by day, given oldest first. Return None if there never was a rating."""
    values = [(day.toordinal(), rating or None) for day, rating in history]
    rated = {day: rating for day, rating in values if rating}
    if not rated:
        return None
    low, high, first, last = min(rated.values()), max(rated.values()), min(rated), max(rated)
    fitting = (step for step in RATING_STEPS if high - low <= step * (MOST_BANDS - 1))
    step = next(fitting, RATING_STEPS[-1])
    levels = range((low - 1) // step * step, (high // step + 1) * step + 1, step)
    across, up = Axis(first, last, 3, 97), Axis(levels[0], levels[-1], 86, 6)
    middle = min(rated, key=lambda day: abs(2 * day - first - last))
    if not (last - first) / 3 <= middle - first <= (last - first) * 2 / 3 and first < middle < last:
        middle = (first + last) // 2  # Or its label would run into another.
    curve = _curve("", values, across, up, MOST_HISTORY_DOTS)
    mark = across.place(marked.toordinal()) if marked and first < marked.toordinal() <= last else ""
    return Drawing(
        [curve], up.ticks(levels), across.month_ticks(sorted({first, middle, last})), mark
    )


def study_chart(chart: dict[str, Any]) -> Drawing | None:
    """Lay out a study's stored `Chart`: by date, or square if it names its horizontal axis."""
    points = [(x, y) for each in chart["series"] for x, y in each["points"] if y is not None]
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    labels: Sequence[tuple[str, object]]
    if chart["across"]:
        levels = _round_levels([*xs, *ys])
        across = Axis(levels[0], levels[-1], 0, 100)
        labels = across.ticks(levels)
    else:
        levels, across = _round_levels(ys), Axis(min(xs), max(xs), 2, 98)
        labels = across.month_ticks(_evenly_spaced(xs))
    up = Axis(levels[0], levels[-1], 100, 0)
    curves = [
        _curve(each["name"], each["points"], across, up, MOST_STUDY_DOTS)
        for each in chart["series"]
    ]
    return Drawing(curves, up.ticks(levels), labels)


def class_bars(classes: Sequence[tuple[str, int]]) -> list[tuple[str, int, str]]:
    """Return each class with its number of players, and the width of its bar."""
    axis = Axis(0, max((size for _name, size in classes), default=0) or 1, 0, 100)
    return [(name, size, axis.place(size)) for name, size in classes]


def _curve(name: Any, values: Sequence[Any], across: Axis, up: Axis, most_dots: int) -> Curve:
    """Join the (x, y) values, with a gap where y is None.

    A long curve has a dot only at its end, and where no line shows a value.
    """
    points = [None if y is None else Point(across.place(x), up.place(y), x, y) for x, y in values]
    dots = [point for point in points if point]
    segments = [(start, end) for start, end in pairwise(points) if start and end]
    if len(dots) > most_dots:
        joined = {point for segment in segments for point in segment}
        dots = [dot for dot in dots[:-1] if dot not in joined] + dots[-1:]
    return Curve(name, dots, segments)


def _round_levels(values: Sequence[float]) -> range:
    """Return grid lines that enclose the values, in steps of 1, 2 or 5 times a power of ten."""
    low, high = min(values), max(values)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * MOST_BANDS)
    first = int(low // step) * step
    return range(first, max(-int(-high // step) * step, first + step) + 1, step)


def _evenly_spaced(days: Sequence[int]) -> list[int]:
    """Pick a few of the days, counting back from the last."""
    distinct = sorted(set(days))
    every = max(-(-(len(distinct) - 1) // (MOST_STUDY_DATES - 1)), 1)
    return distinct[::-every][::-1]
