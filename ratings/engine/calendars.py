"""When lists come out: on the first of a month, on a day of the week, or on any day."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from ratings.words import Refusal, say

MONTHS_BETWEEN = {"monthly": 1, "quarterly": 3, "half-yearly": 6, "yearly": 12}
CONTINUOUS, WEEKLY = "continuous", "weekly"
CALENDARS = (CONTINUOUS, WEEKLY, *MONTHS_BETWEEN)
JULY, MONDAY = 7, 0


@dataclass(frozen=True)
class Calendar:
    name: str = "quarterly"
    month: int = JULY
    """One of the months in which a list comes out."""
    weekday: int = MONDAY
    """The day on which a weekly list comes out."""

    def __post_init__(self) -> None:
        if self.name not in CALENDARS:
            raise Refusal(
                say(
                    "There is no calendar “{name}”. Choose from: {valid}.",
                    name=self.name,
                    valid=", ".join(CALENDARS),
                )
            )

    def __contains__(self, day: date) -> bool:
        return day == self.latest(day)

    @property
    def is_continuous(self) -> bool:
        """Whether any day can be a rating date, which then rates that day's games too."""
        return self.name == CONTINUOUS

    def latest(self, day: date) -> date:
        """Return the last rating date on or before the day."""
        return self._shifted(day, 0)

    def after(self, day: date) -> date:
        return self._shifted(day, 1)

    def before(self, day: date) -> date:
        return self._shifted(day, -1 if day in self else 0)

    def between(self, after: date, until: date) -> Iterator[date]:
        day = self.after(after)
        while day <= until:
            yield day
            day = self.after(day)

    def require(self, day: date) -> None:
        if day not in self:
            raise Refusal(
                say(
                    "{day} is not a rating date of a {calendar} list. "
                    "The nearest are {before} and {after}.",
                    day=day,
                    calendar=self.name,
                    before=self.before(day),
                    after=self.after(day),
                )
            )

    def _shifted(self, day: date, periods: int) -> date:
        if self.is_continuous:
            return day + timedelta(days=periods)
        if self.name == WEEKLY:
            return day + timedelta(days=7 * periods - (day.weekday() - self.weekday) % 7)
        step = MONTHS_BETWEEN[self.name]
        months = day.year * 12 + day.month - 1
        months += periods * step - (day.month - self.month) % step
        return date(months // 12, months % 12 + 1, 1)
