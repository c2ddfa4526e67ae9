"""The base class of rule sets: options, the method `rate`, and hooks that all have defaults."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import ClassVar

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.classes import Classes
from ratings.engine.codes import StepKind
from ratings.engine.columns import (
    HIGHEST_COMPUTED_RATING,
    NO_RATING,
    UNKNOWN_AGE,
    Flags,
    Games,
    Ints,
    PastList,
    Period,
    Standings,
)
from ratings.engine.options import option
from ratings.engine.tables import expectancy
from ratings.engine.working import Steps, Working
from ratings.words import MONTHS, N_, Message, Refusal, say

Section = tuple[Message, list[Message]]
ANY_LENGTH = date.max.toordinal()


@dataclass(frozen=True)
class RuleSet:
    name: ClassVar[str]
    title: ClassVar[str]
    preset_of: ClassVar[str] = ""
    """The name of the rule set from which this one differs only in its default options."""
    calendar: ClassVar[str] = "quarterly"
    scoring: ClassVar[str] = "chess"
    """chess, draughts or placings"""
    takes_any_scoring: ClassVar[bool] = False
    """Whether results that are written in the other two ways suit it as well."""
    rates_whole_events: ClassVar[bool] = False
    needs_whole_field: ClassVar[bool] = False
    """Whether any game of an event can affect all its players, even with no chain between them."""
    uses_joining_days: ClassVar[bool] = False
    """Whether it reads `Facts.joined`."""
    more_games_rank_first: ClassVar[bool] = False
    keeps_state: ClassVar[bool] = False
    """Whether it uses `Standings.state`, which may still hold another rule set's text."""
    keeps_fractions: ClassVar[bool] = False
    """Whether it carries unrounded ratings, with `Standings.rating_fraction`."""
    keeps_deviations: ClassVar[bool] = False
    """Whether it carries `Standings.deviation` and `volatility`."""
    asks_peak_rating: ClassVar[bool] = False
    """Whether the calculator asks visitors for their highest rating."""
    floor_step: ClassVar[StepKind | None] = None
    """The step that raises a rating to the floor, with the figures `old` and `rating`."""
    recalculation_step: ClassVar[StepKind | None] = None
    """The step that replaces a player's result with their performance."""

    classes: Classes = option(
        Classes(),
        N_("Classes"),
        help=N_("Each class with its lowest rating, as in Expert:2200,A:2000,B:0."),
    )
    class_month: int = option(
        0,
        N_("Month in which classes are fixed"),
        (0, 12),
        help=N_("With 7, the class of 1 July holds for a year. With 0, it follows the rating."),
    )
    inactive_months: int = option(
        0,
        N_("Months without a rated game that make a player inactive"),
        (0, 600),
        help=N_("With 0, nobody becomes inactive."),
    )

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        """Return a copy of the standings with new ratings, game counts and totals."""
        raise NotImplementedError

    def is_new_after(self, earlier: "RuleSet") -> bool:
        """Tell whether a change from `earlier` to these rules must assign all classes again."""
        same_set = (self.preset_of or self.name) == (earlier.preset_of or earlier.name)
        return not same_set or self.classes != earlier.classes

    @property
    def whole_event_days(self) -> int:
        """The longest event, in days, that is rated whole, in the period in which it ends."""
        return ANY_LENGTH if self.rates_whole_events else 0

    def rates_whole(self, start: date, end: date) -> bool:
        """Tell whether an event with that first and last day is rated whole."""
        return (end - start).days < self.whole_event_days

    @property
    def lists_to_report_in(self) -> int:
        """An event that misses this many lists after its end is never rated. 0 is no limit."""
        return 0

    def without_reporting_limit(self) -> "RuleSet":
        """Return these rules with `lists_to_report_in` switched off, for a continuous list."""
        return self

    @property
    def usual_category(self) -> str:
        """The slug of a new list's category. If empty, the category is named after the list."""
        return {"chess": "standard", "draughts": "draughts"}.get(self.scoring, "")

    @property
    def uses_standard_ratings(self) -> bool:
        return False

    @property
    def uses_birth_years(self) -> bool:
        return self.oldest_age > 0 or type(self).is_junior is not RuleSet.is_junior

    @property
    def oldest_age(self) -> int:
        """The age from which all ages are alike to these rules. 0 if they read no `Facts.age`."""
        return 0

    @property
    def uses_earlier_lists(self) -> bool:
        return type(self).looks_back_to is not RuleSet.looks_back_to

    def is_junior(self, birth_years: Ints, day: date) -> Flags:
        """Flag the juniors in the period of that rating date. A birth year of 0 is unknown."""
        return np.zeros(len(birth_years), np.bool_)

    def ages(self, birth_years: Ints, day: date) -> Ints:
        """Return `Facts.age` for that rating date. Editions store it, so it stops at `oldest_age`.

        A birth year of 0 is unknown, and so is one that is not before the date's year.
        """
        ages = np.clip(day.year - birth_years, UNKNOWN_AGE, self.oldest_age)
        return np.where(birth_years > 0, ages, UNKNOWN_AGE).astype(np.int32)

    def looks_back_to(self, games: Games) -> date | None:
        """Return the earliest day for which `bring_ratings` needs the list then in force."""
        return None

    def bring_ratings(self, games: Games, past: Sequence[PastList]) -> Games:
        """Give games the ratings of earlier lists. `past` ends with the previous list."""
        return games

    def passes_on(self, standings: Standings) -> Flags:
        """Flag the players whose other games in a period can affect their opponents' changes."""
        return np.zeros(len(standings), np.bool_)

    @property
    def lowest_rating(self) -> int | None:
        """A rating under this is withdrawn."""
        return None

    @property
    def floor(self) -> int:
        """Ratings under this are raised or withdrawn. 0 is none. An option can override it."""
        return 0

    @property
    def cap(self) -> int:
        """The largest rating difference that counts, or 0 for any. An option can override it."""
        return 0

    def expected_score(self, difference: Numbers) -> Numbers:
        """Predict scores from 0 to 1, for own rating minus the opponent's. The lab uses this."""
        cap = self.cap or HIGHEST_COMPUTED_RATING
        return expectancy(np.clip(difference, -cap, cap)) / 100

    def without_floor(self) -> "RuleSet":
        """Return these rules with `floor_step` switched off."""
        return self

    def without_recalculation(self) -> "RuleSet":
        """Return these rules with `recalculation_step` switched off."""
        return self

    def is_established(self, standings: Standings) -> Flags:
        return standings.rating > NO_RATING

    def may_rank(self, standings: Standings) -> Flags:
        """Flag the players who get a rank if they are rated, active members."""
        return np.ones(len(standings), np.bool_)

    def keeps_totals(self, standings: Standings) -> Flags:
        """Flag the players whose `opponents_total` and `half_points` cover all their games."""
        return np.zeros(len(standings), np.bool_)

    def credit_for(self, ratings: Ints) -> Numbers:
        """Return the game counts to assume for ratings that come without one."""
        return np.zeros_like(ratings)

    def complete(self, standings: Standings) -> Steps:
        """Fill in figures of its own that imports, adjustments or other rules left out, in place.

        Game counts may still be `UNKNOWN_GAMES`.
        """
        return Steps()

    def admit(self, standings: Standings, period: Period) -> Steps:
        """Give newcomers their outside ratings, such as a FIDE rating, in place."""
        return Steps()

    def explain(self) -> list[Section]:
        """Describe the rules for the public. A subclass puts its own sections before these."""
        sections = [(say("Ranking"), self._explain_ranking())]
        if self.classes.bands:
            sections.append(
                (say("Classes"), [self._explain_class_month(), *self.classes.explain()])
            )
        return sections

    def require_rising(self, *names: str) -> None:
        """For `__post_init__`: refuse these options unless each is at least the one before."""
        for low, high in pairwise(names):
            if getattr(self, low) > getattr(self, high):
                raise Refusal(
                    say("The option {low} cannot be more than {high}.", low=low, high=high)
                )

    def _explain_ranking(self) -> list[Message]:
        sentences = [
            say("With equal ratings, more games rank first. Players equal in both share a rank.")
            if self.more_games_rank_first
            else say("Players with the same rating share a rank."),
            say("Members who have no rating come last, without a rank."),
        ]
        if self.inactive_months:
            sentences.append(
                say(
                    "After {months} months without a rated game you are inactive: you keep your "
                    "rating, but have no rank. One rated game brings you back.",
                    months=self.inactive_months,
                )
            )
        return sentences

    def _explain_class_month(self) -> Message:
        if not self.class_month:
            return say("Your class follows your rating on each list.")
        return say(
            "Your rating on 1 {month} fixes your class for twelve months. "
            "Until then, a newcomer has the class of their first rating.",
            month=Message(MONTHS[self.class_month - 1]),
        )
