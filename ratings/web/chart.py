"""Where the marks of a chart go in its SVG.

Places are percentages, so that the chart takes any width while its text keeps its size.
"""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

STEPS = (10, 25, 50, 100, 200, 500, 1000, 5000)
MOST_BANDS = 5
MOST_DOTS = 48
LEFT, RIGHT, TOP, BOTTOM = 3, 97, 6, 86


class Point(NamedTuple):
    x: str
    y: str
    day: date
    rating: int


class Chart(NamedTuple):
    points: list[Point]
    dots: list[Point]
    segments: list[tuple[Point, Point]]
    """There is a gap where a list gave no rating."""
    levels: list[tuple[str, int]]
    dates: list[Point]


def history_chart(history: Sequence[tuple[date, int | None]]) -> Chart | None:
    """From ratings by day, oldest first. Nothing when there never was a rating."""
    rated = {day: rating for day, rating in history if rating}
    if not rated:
        return None
    levels = _levels(min(rated.values()), max(rated.values()))
    first, last = min(rated), max(rated)
    middle = min(rated, key=lambda day: abs((day - first) - (last - day)))

    def height(rating: int) -> str:
        return _between(BOTTOM, TOP, (rating - levels[0]) / (levels[-1] - levels[0]))

    def across(day: date) -> str:
        return _between(LEFT, RIGHT, (day - first) / (last - first) if last > first else 0.5)

    at = {day: Point(across(day), height(rating), day, rating) for day, rating in rated.items()}
    points = list(at.values())
    segments = [(at[a], at[b]) for (a, old), (b, new) in pairwise(history) if old and new]
    return Chart(
        points=points,
        dots=points if len(points) <= MOST_DOTS else points[-1:],
        segments=segments,
        levels=[(height(level), level) for level in levels],
        dates=[at[day] for day in sorted({first, middle, last})],
    )


def _levels(low: int, high: int) -> range:
    """Round ratings, from below the lowest to above the highest."""
    step = next((step for step in STEPS if (high - low) / step <= MOST_BANDS - 1), STEPS[-1])
    return range((low - 1) // step * step, (high // step + 1) * step + 1, step)


def _between(start: int, end: int, share: float) -> str:
    return f"{start + (end - start) * share:.2f}%"


def class_bars(classes: Sequence[tuple[str, int]]) -> list[tuple[str, int, str]]:
    """Each class with its number of players, and the width of its bar."""
    most = max((count for _name, count in classes), default=0) or 1
    return [(name, count, _between(0, 100, count / most)) for name, count in classes]
