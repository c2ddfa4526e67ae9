"""Read a TRF's dates, by trying each order of day, month and year and keeping the best fit."""

import re
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from ratings.formats.event import Event
from ratings.formats.parsing.dates import parse_date
from ratings.formats.results.chart import MOST_ROUNDS
from ratings.words import say

FIRST_ROUND_COLUMN = 91
ROUND_WIDTH = 10
LONGEST_EVENT_DAYS = 400
# Each list starts with the order that is most usual in its record.
EVENT_ORDERS = ("ymd", "dmy", "mdy")
ROUND_ORDERS = ("ymd", "ydm", "dmy", "mdy")

_THREE_NUMBERS = re.compile(r"([0-9]{1,4})[ ./-]+([0-9]{1,2})[ ./-]+([0-9]{1,4})\.?")
_ROUND_DATE = re.compile(r"[0-9]{1,4}[./-][0-9]{1,2}[./-](?:[0-9]{4}(?![0-9./-])|[0-9]{1,2})")


class Record(NamedTuple):
    line: int | None = None
    text: str = ""

    @property
    def value(self) -> str:
        return self.text[4:].strip()


class _Reading(NamedTuple):
    start: date | None
    end: date | None
    days: dict[int, date]

    def holds(self, day: date) -> bool:
        return (self.start or day) <= day <= (self.end or day)

    def in_its_year(self, day: date) -> date | None:
        """Move the day to the year that puts it within the event, or return None."""
        if self.start and self.end:
            for year in (self.start.year, self.end.year):
                moved = parse_date(f"{year}-{day.month}-{day.day}")
                if moved and self.holds(moved):
                    return moved
        return None

    def merit(self) -> tuple[int, ...]:
        days = list(self.days.values())
        span = (self.end - self.start).days if self.start and self.end else 0
        return (
            bool(self.start) + bool(self.end),
            span >= 0,
            sum(self.holds(day) or bool(self.in_its_year(day)) for day in days),
            sum(map(self.holds, days)),
            span <= LONGEST_EVENT_DAYS,
            days == sorted(days),
        )


def read_dates(event: Event, start: Record, end: Record, rounds: Record) -> dict[int, date | None]:
    """Set the event's first and last day, and return the day of each round that has one.

    A round whose date was refused with a warning has None.
    """
    texts = _round_texts(rounds.text)
    readings = [
        _Reading(_read(start.value, order), _read(end.value, order), _read_all(texts, round_order))
        for order in EVENT_ORDERS
        for round_order in ROUND_ORDERS
    ]
    best = max(readings, key=_Reading.merit)
    event.start, event.end = best.start, best.end
    if any(other[:2] != best[:2] and other.merit() == best.merit() for other in readings):
        cause = say(
            "The date “{text}” can be read in more than one way, and was read as {day}. "
            "If that is wrong, write it like 2025/03/31.",
            text=start.value or end.value,
            day=best.start or best.end,
        )
        event.warn(cause, start.line or end.line)
    for record, day in ((start, best.start), (end, best.end)):
        if day is None and record.value.strip("0?./- "):
            cause = say("“{text}” is not a date. Write it like 2025/03/31.", text=record.value[:40])
            event.warn(cause, record.line)
    if best.days and best.days != _read_all(texts, "ymd"):
        cause = say(
            "The round dates are not written as year, month, day. "
            "Check that {day} is the date of round {round}.",
            day=best.days[max(best.days)],
            round=max(best.days),
        )
        event.warn(cause, rounds.line)
    return _round_days(event, best, texts, rounds.line)


def _round_days(
    event: Event, reading: _Reading, texts: Mapping[int, str], line: int | None
) -> dict[int, date | None]:
    days: dict[int, date | None] = {}
    moved, outside = [], []
    for round_, text in texts.items():
        day = reading.days.get(round_)
        if day and reading.holds(day):
            days[round_] = day
        elif day and (mended := reading.in_its_year(day)):
            days[round_] = mended
            moved.append(str(round_))
        elif text.strip("0./-"):
            days[round_] = None
            outside.append(str(round_))
    if moved:
        cause = say(
            "Some round dates are in another year than the event (round {rounds}). "
            "The event's year is used; check that it is right.",
            rounds=", ".join(moved),
        )
        event.warn(cause, line)
    if outside:
        cause = say(
            "Some round dates are not days of the event (round {rounds}), so its last day is used. "
            "Correct them, or the first and last day.",
            rounds=", ".join(outside),
        )
        event.warn(cause, line)
    return days


def _round_texts(text: str) -> dict[int, str]:
    """Return the date texts by round: by column if they are aligned, or else in order."""
    found = list(_ROUND_DATE.finditer(text, 4, FIRST_ROUND_COLUMN + ROUND_WIDTH * MOST_ROUNDS))
    slots = [divmod(each.start() - FIRST_ROUND_COLUMN + 2, ROUND_WIDTH) for each in found]
    if all(slot >= 0 and offset <= 4 for slot, offset in slots):
        return {slot + 1: each[0] for (slot, _), each in zip(slots, found, strict=True)}
    return {round_: each[0] for round_, each in enumerate(found, 1)}


def _read_all(texts: Mapping[int, str], order: str) -> dict[int, date]:
    return {round_: day for round_, text in texts.items() if (day := _read(text, order))}


def _read(text: str, order: str) -> date | None:
    found = _THREE_NUMBERS.fullmatch(text)
    if not found or (len(found[1]) == 4 and order != "ydm"):
        return parse_date(text)
    parts = dict(zip(order, found.groups(), strict=True))
    # Dates with full stops never start with the month.
    if len(parts["d"]) > 2 or (order == "mdy" and "." in text):
        return None
    return parse_date("{d}.{m}.{y}".format(**parts))
