"""A player's memberships as plain values (spans), in order and never overlapping."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

ONE_DAY = timedelta(days=1)
ALWAYS, FOR_GOOD = date(1800, 1, 1), date.max
"""These two are stored as an empty first and last day."""


class Span(NamedTuple):
    start: date
    end: date
    club: str | None
    """The club's code."""
    key: int | None = None
    """The id of the stored membership, if there is one."""

    def covers(self, day: date) -> bool:
        return self.start <= day <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end

    def adjoins(self, later: "Span") -> bool:
        return later.start - self.end == ONE_DAY


Spans = tuple[Span, ...]


def lapsed(spans: Spans, day: date) -> Spans:
    """End the membership before `day`. At least one day stays, or they would become a guest."""
    kept = [span._replace(end=min(span.end, day - ONE_DAY)) for span in spans if span.start < day]
    return tuple(kept or [span._replace(end=span.start) for span in spans[:1]])


def renewed(spans: Spans, day: date, club: str | None) -> Spans:
    """Make them a member from `day` on. A gap before that day stays."""
    if spans and day - spans[-1].end <= ONE_DAY:
        return transferred((*spans[:-1], spans[-1]._replace(end=FOR_GOOD)), day, club)
    return (*spans, Span(day, FOR_GOOD, club))


def transferred(spans: Spans, day: date, club: str | None) -> Spans:
    """Put them in `club` from `day` on."""
    result = []
    for span in spans:
        if span.end < day or span.club == club:
            result.append(span)
        elif span.start >= day:
            result.append(span._replace(club=club))
        else:
            result += [span._replace(end=day - ONE_DAY), Span(day, span.end, club)]
    return _joined(result, day)


def _joined(spans: Iterable[Span], day: date) -> Spans:
    """Join adjoining spans in one club from `day` on, as after a transfer is taken back."""
    result: list[Span] = []
    for span in spans:
        if (
            result
            and span.start >= day
            and result[-1].adjoins(span)
            and result[-1].club == span.club
        ):
            result[-1] = result[-1]._replace(end=span.end)
        else:
            result.append(span)
    return tuple(result)


def seamless(spans: Iterable[Span]) -> Spans:
    """Join adjoining spans in one club, and drop their ids."""
    return _joined((span._replace(key=None) for span in spans), ALWAYS)


def uncovered(span: Span, spans: Spans) -> Spans:
    """Return the parts of `span` that none of `spans` covers."""
    parts = []
    for other in filter(span.overlaps, spans):
        if span.start < other.start:
            parts.append(Span(span.start, other.start - ONE_DAY, span.club))
        if other.end >= span.end:
            return tuple(parts)
        span = Span(other.end + ONE_DAY, span.end, span.club)
    return (*parts, span)


def differ_on_any(days: Sequence[date], before: Spans, after: Spans) -> bool:
    """Tell whether membership or club differs on any of `days`, which must be sorted."""
    if not days or before == after:
        return False
    edges = {span.start for span in before + after}
    edges |= {span.end + ONE_DAY for span in before + after if span.end < FOR_GOOD}
    return any(
        _clubs_on(before, days[at]) != _clubs_on(after, days[at])
        for edge in edges
        if (at := bisect_left(days, edge)) < len(days)
    )


def _clubs_on(spans: Spans, day: date) -> list[str | None]:
    return [span.club for span in spans if span.covers(day)]


def describe(spans: Spans) -> str:
    """Write spans out for the log, in dates and codes that need no translation."""
    return "; ".join(
        f"{'…' if start == ALWAYS else start} – {'…' if end == FOR_GOOD else end}"
        + (f" ({club})" if club else "")
        for start, end, club, _ in spans
    )


def describe_change(before: Spans, after: Spans) -> tuple[str, str]:
    """Describe the old and the new spans, without those that stay as they are."""
    old = tuple(span for span in before if span not in after)
    new = tuple(span for span in after if span not in before)
    return describe(old), describe(new)
