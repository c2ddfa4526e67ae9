"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import cached_property, lru_cache

from ratings.formats.findings import Finding, Grade
from ratings.names.folding import fold
from ratings.words import Message, Refusal, say

MONTH_NAMES = (
    "january januari janvier januar janner",
    "february februari fevrier februar",
    "march maart mrt mars marz maerz mrz",
    "april avril",
    "may mei mai",
    "june juni juin",
    "july juli juillet",
    "august augustus aout",
    "september septembre",
    "october oktober octobre",
    "november novembre",
    "december decembre dezember",
)
WEEKDAY_NAMES = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag "
    "lundi mardi mercredi jeudi vendredi samedi dimanche "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag"
)
SMALL_WORDS = {"st", "nd", "rd", "th", "er", "e", "of", "the", "le", "den"}
YEARS = range(1800, 2200)
FIRST_SHORT_YEAR = 1950
SPREADSHEET_EPOCH = date(1899, 12, 30)
LONGEST_DATE = 60

_TIME = re.compile(
    r"(?:T|,?\s+)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[AP]M)?\s*(?:Z|UTC|GMT|[+-]\d\d:?\d\d)?$"
    r"|,?\s+\d\d?(?:\.\d\d)? ?(?:uur|uhr|[uh])(?:\d\d)?$",
    re.IGNORECASE,
)
_DAY_NUMBER = re.compile(r"([2-6][0-9]{4})(?:[.,][0-9]+)?")
_THREE_PAIRS = re.compile(r"[0-9]{2}[-/.][0-9]{2}[-/.][0-9]{2}")
_PART = re.compile(r"[0-9]+|[a-z]+")


@lru_cache(maxsize=65536)
def parse_date(text: str, month_first: bool = False) -> date | None:
    """Parse a whole date, or return None. `month_first` affects only the likes of 01/02/2024."""
    if len(text) > LONGEST_DATE:
        return None
    text = _TIME.sub("", text.strip())
    if day_number := _DAY_NUMBER.fullmatch(text):
        return SPREADSHEET_EPOCH + timedelta(int(day_number[1]))
    parts = _year_month_day(_PART.findall(fold(text)), month_first)
    if parts is None:
        return None
    year, month, day = map(int, parts)
    if len(parts[0]) == 2:
        year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
    try:
        return date(year, month, day) if year in YEARS else None
    except (ValueError, OverflowError):
        return None


def _year_month_day(parts: list[str], month_first: bool) -> tuple[str, str, str] | None:
    numbers = [part for part in parts if part.isdigit()]
    words = [part for part in parts if part.isalpha() and part not in SMALL_WORDS]
    month = _month(words.pop()) if words and len(numbers) == 2 else None
    if not all(map(_is_weekday, words)):
        return None
    match numbers:
        case [digits] if len(digits) == 8:
            return digits[:4], digits[4:6], digits[6:]
        case [first, last] if month:
            return (first, month, last) if len(first) == 4 else (last, month, first)
        case [first, second, last] if len(first) == 4:
            return first, second, last
        case [first, second, last]:
            return (last, first, second) if month_first else (last, second, first)
    return None


def _month(word: str) -> str | None:
    fitting = [
        str(number)
        for number, names in enumerate(MONTH_NAMES, 1)
        if any(name.startswith(word) for name in names.split())
    ]
    return fitting[0] if len(fitting) == 1 else None


def _is_weekday(word: str) -> bool:
    return any(name.startswith(word) for name in WEEKDAY_NAMES.split())


def _may_start_with_year(text: str, day: date) -> bool:
    """Tell whether a date such as 25-03-01, read year first, is a more plausible recent day."""
    other = parse_date(f"20{text}") if _THREE_PAIRS.fullmatch(text) else None
    return other is not None and day.year + 1 < other.year and other <= date.today()


def _read_in_order(text: str, order: str, line: int | None) -> date:
    whole = f"20{text}" if order == "ymd" and _THREE_PAIRS.fullmatch(text[:9].strip()) else text
    if day := parse_date(whole, order == "mdy"):
        return day
    if parse_date(text) or parse_date(text, True):
        cause = say("“{text}” is not a date in the order of day and month chosen.", text=text)
        raise Refusal(cause, line)
    raise Refusal(_no_date(text), line)


def _no_date(text: str) -> Message:
    return say("“{text}” is not a date. Write it like 2025-03-31.", text=text[:LONGEST_DATE])


class DateColumn:
    """Reads dates in one order, day or month first, whichever fits more of the cells.

    `cells` gives all of them again. It is only called if a date can be read in two ways.
    `order`, which is `dmy`, `mdy` or `ymd`, settles the matter beforehand.
    """

    def __init__(
        self, cells: Callable[[], Iterable[str]], findings: list[Finding], order: str = ""
    ) -> None:
        self._order = order
        self._cells = cells
        self._findings = findings
        self._days: dict[str, date] = {}
        self._warned: set[str] = set()

    def read(self, text: str, line: int | None = None) -> date:
        if text not in self._days:
            self._days[text] = self._read_in_column_order(text, line)
        return self._days[text]

    def likely_order(self) -> str:
        return "mdy" if self._lead_of_month_first > 0 else "dmy"

    def _read_in_column_order(self, text: str, line: int | None) -> date:
        if self._order:
            return _read_in_order(text, self._order, line)
        day, other = parse_date(text), parse_date(text, True)
        if day != other and self._lead_of_month_first > 0:
            day, other = other, day
        if day is None and other is not None:
            cause = say(
                "“{text}” has its day and month the other way round from the other dates. "
                "Write them all in one way, such as 2025-03-31.",
                text=text,
            )
            raise Refusal(cause, line)
        if day is None:
            raise Refusal(_no_date(text), line)
        # Nobody who writes a date with full stops puts the month first.
        if other not in (day, None) and not self._lead_of_month_first and "." not in text:
            cause = say(
                "The dates do not show whether the day or the month comes first, so “{text}” was "
                "read day first, as {day}. If that is wrong, write the dates like 2025-03-31.",
                text=text,
                day=day,
            )
            self._warn_once(cause, line)
        if _may_start_with_year(text, day):
            cause = say(
                "“{text}” may have its year first, but was read as {day}. "
                "If that is wrong, write the dates like 2025-03-31.",
                text=text,
                day=day,
            )
            self._warn_once(cause, line)
        return day

    @cached_property
    def _lead_of_month_first(self) -> int:
        return sum(
            (parse_date(text) is None) - (parse_date(text, True) is None)
            for text in set(self._cells())
        )

    def _warn_once(self, cause: Message, line: int | None) -> None:
        if cause.template not in self._warned:
            self._warned.add(cause.template)
            self._findings.append(Finding(Grade.WARNING, cause, line))
