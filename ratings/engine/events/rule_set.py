"""The base of the rule sets that rate one event after another."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import UNKNOWN_AGE, Flags, Period, Standings
from ratings.engine.events.millionths import SCALE
from ratings.engine.options import option
from ratings.engine.rule_set import ANY_LENGTH, RuleSet
from ratings.words import N_, Message, say

YEARS_BACK = 25
"""Ages are stored up to this far past the last that matters, for events of earlier years."""
ADULT = 1000
FIRST_NUMPY_DAY = 719_163


@dataclass(frozen=True)
class EventByEvent(RuleSet):
    calendar = "monthly"
    rates_whole_events = True
    needs_whole_field = True
    keeps_state = True

    long_event_days: int = option(
        0,
        N_("Days up to which an event is rated whole"),
        help=N_(
            "With 0, every event waits for its last day. Otherwise, each list rates a longer "
            "event's new games as an event of their own."
        ),
    )

    @property
    def whole_event_days(self) -> int:
        return self.long_event_days or ANY_LENGTH

    def passes_on(self, standings: Standings) -> Flags:
        return np.ones(len(standings), np.bool_)

    def expected_score(self, difference: Numbers) -> Numbers:
        return 1 / (1 + 10 ** (-difference / SCALE))

    def ages_on(self, period: Period, players: Numbers, days: Numbers) -> Numbers:
        """Return the ages reached in the years of these days. Guests and unknowns are `ADULT`."""
        ages, known = np.full(len(players), ADULT), players < len(period.facts)
        ages[known] = period.facts.age[players[known]]
        adult = (ages == UNKNOWN_AGE) | (ages >= self.oldest_age)
        return np.where(adult, ADULT, ages - period.date.year + years_and_days(days)[0])

    def explain_events(self) -> list[Message]:
        sentences = [
            say(
                "Events are rated one after another, in the order in which they ended, each from "
                "the ratings that the one before left. A list shows your latest rating."
            ),
            say(
                "Games that are reported after their event was rated count on the next list, as an "
                "event of their own."
            ),
            say(
                "Only games that were played count. A guest plays at the rating in the report. A "
                "guest with no rating is treated as a newcomer, for that event alone."
            ),
        ]
        if self.long_event_days:
            sentences.append(
                say(
                    "An event of over {days} days does not wait: each list rates its new games.",
                    days=self.long_event_days,
                )
            )
        return sentences


def years_and_days(ordinals: Numbers) -> tuple[Numbers, Numbers]:
    """Return the year of each day, and how many days into that year it is."""
    days = (ordinals.astype(np.int64) - FIRST_NUMPY_DAY).astype("datetime64[D]")
    years = days.astype("datetime64[Y]")
    return years.astype(np.int64) + 1970, (days - years).astype(np.int64)
