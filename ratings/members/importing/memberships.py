"""Work out a player's memberships from their row in a members file."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from ratings.formats.members.row import MemberRow
from ratings.players.spans import (
    ALWAYS,
    FOR_GOOD,
    ONE_DAY,
    Span,
    Spans,
    lapsed,
    renewed,
    transferred,
)

LONGEST_SEASON = timedelta(days=366)


@dataclass(frozen=True)
class Terms:
    day: date
    """The day from which undated facts count."""
    opening: bool = False
    """The file opens a list on that day."""
    lapse_absent: bool = False
    """The file lists all members."""
    details_only: bool = False
    """The file says nothing of membership."""
    first_open_day: date | None = None
    """The day after the last published list, if there is one."""
    published_days: tuple[date, ...] = field(default=(), repr=False)
    """The dates of the published lists, in order."""
    today: date = field(default=ALWAYS, repr=False)
    """Whoever is paid up to this day, and to `day`, has not lapsed."""
    day_given: bool = field(default=False, repr=False)
    """Staff chose `day`. Otherwise it is only the day after the last published list."""


def first_spans(row: MemberRow, club: str | None, terms: Terms) -> Spans:
    """Return the memberships of a player who has none yet."""
    end = row.member_until or FOR_GOOD
    if row.affiliated is False and not row.member_until:
        end = max(terms.day - ONE_DAY, ALWAYS)
        if terms.first_open_day and not terms.opening:
            end = max(end, terms.first_open_day)
    if row.member_from:
        return (Span(row.member_from, max(end, row.member_from), club),)
    if end >= terms.day and row.affiliated is not False:
        return (Span(terms.day, end, club),)
    # Nobody knows when it began, and it must not reach back into a published list.
    return (Span(end if terms.first_open_day else min(ALWAYS, end), end, club),)


def spans_after(
    spans: Spans, row: MemberRow, club: str | None, terms: Terms, listed: bool
) -> Spans:
    """Apply a row to a player's spans. With `listed`, a row without a last day is a member."""
    day, until = terms.day, row.member_until
    if row.affiliated is False and not until:
        return lapsed(spans, day)
    moves = club is not None and club != spans[-1].club
    club = club or spans[-1].club
    if row.member_from:
        spans = _begun(spans, row.member_from, until, club, day)
    elif terms.opening and (until or FOR_GOOD) >= day:
        spans = _begun(spans, day, until, club, day)
    resumes = day
    if spans[-1].end < day and _is_unbroken(spans[-1], row, terms):
        resumes = spans[-1].end + ONE_DAY
    if until:
        spans = _ended(spans, until, club, day, resumes)
    elif spans[-1].end <= day and (listed or row.affiliated or moves):
        spans = renewed(spans, resumes, club)
    if spans[-1].club == club:
        return spans
    if row.member_from and row.member_from > spans[-1].start > ALWAYS:
        return transferred(spans, row.member_from, club)
    return transferred(spans, max(day, spans[-1].start), club)


def _is_unbroken(ended: Span, row: MemberRow, terms: Terms) -> bool:
    """Tell whether the row continues a membership that ended before the import's day.

    One more season is a renewal, however late the file comes. After a longer lapse, a
    `member_from` before the gap closes it, unless staff gave the day on which people return.
    """
    # A membership of one day stands for someone who was recorded as not affiliated.
    was_member = ended.start < ended.end
    if was_member and row.member_until and row.member_until - ended.end <= LONGEST_SEASON:
        return True
    return row.member_from is not None and not terms.day_given


def _begun(spans: Spans, first: date, until: date | None, club: str | None, day: date) -> Spans:
    """Apply the row's first day."""
    if first > spans[-1].end:
        return (*spans, Span(first, FOR_GOOD, club))
    at = next(place for place, span in enumerate(spans) if span.end >= first)
    span = spans[at]
    if until and until < span.start:
        return (*spans[:at], Span(first, until, club), *spans[at:])
    # A later first day takes nothing from a published list, and with another club is a transfer.
    if first < span.start or (at == 0 and span.start >= day and span.club == club):
        return (*spans[:at], span._replace(start=first), *spans[at + 1 :])
    return spans


def _ended(spans: Spans, last: date, club: str | None, day: date, resumes: date) -> Spans:
    """Apply the row's last day. A membership that ended before `day` starts again on `resumes`."""
    if last < spans[-1].end:
        # A membership that began after that day may be on a published list, and keeps its past.
        shown = any(last < span.start < day for span in spans)
        spans = lapsed(spans, day if shown else last + ONE_DAY)
    if last <= spans[-1].end:
        return spans
    if last >= day > spans[-1].end + ONE_DAY:
        spans = renewed(spans, resumes, club)
    return (*spans[:-1], spans[-1]._replace(end=last))
