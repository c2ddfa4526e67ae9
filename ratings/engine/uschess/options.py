"""The options of `uschess`, and the figures that follow from them."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.events.rule_set import EventByEvent
from ratings.engine.options import DIFFERENCE, GAMES, RATING, option
from ratings.words import N_

THRESHOLDS = {date.min: 12, date(2017, 1, 1): 14, date(2023, 2, 1): 12, date(2025, 1, 1): 10}
"""The bonus threshold B, by the first day from which it held."""
MOST_WEIGHT = 50
FULL_WEIGHT_ABOVE = 2355
BONUS_GAMES = 3
SLOWER_ABOVE = 2200
YOUNGEST_AGE = 2
MOST_EARNED = 50
"""The most that wins, draws and events add to the lowest floor."""


@dataclass(frozen=True)
class UsChessOptions(EventByEvent):
    time_control: str = option(
        "standard",
        N_("Time control"),
        help=N_("Newcomers to a rapid or blitz list start from their standard rating."),
        choices={"standard": N_("Standard"), "rapid": N_("Rapid"), "blitz": N_("Blitz")},
    )
    k_numerator: int = option(800, N_("K is this ÷ (weight + games in the event)"), (1, 2000))
    bonus: bool = option(True, N_("Give a bonus for a large gain"))
    bonus_threshold: int = option(
        0,
        N_("Bonus threshold"),
        (0, 100),
        help=N_("With 0, it is what US Chess used when the event began: 10 since 2025."),
    )
    dual_rated: bool = option(
        False,
        N_("Lower K above 2200"),
        help=N_("US Chess does this on its Regular list, for events that also count as Quick."),
    )
    special_games: int = option(8, N_("Special formula up to so many earlier games"), (0, 100))
    special_cap: int = option(2700, N_("Highest result of the special formula"), DIFFERENCE)
    established_games: int = option(26, N_("Games for an established rating"), GAMES)
    start_rating: int = option(1300, N_("Start of an adult newcomer"), DIFFERENCE)
    start_per_year: int = option(50, N_("Start of a young newcomer, per year of age"), (20, 400))
    outside_ratings: bool = option(True, N_("Start newcomers from a FIDE or national rating"))
    borrowed_games: int = option(10, N_("Games credited for a rating from another list"), (0, 100))
    floor: int = option(100, N_("Lowest rating"), RATING, help=N_("With 0, there is no floor."))
    earned_floors: bool = option(True, N_("Players earn higher floors"))
    floor_gap: int = option(200, N_("Least distance from the peak to an earned floor"), RATING)
    lowest_earned_floor: int = option(1200, N_("Lowest earned floor"), RATING)
    highest_earned_floor: int = option(2100, N_("Highest earned floor"), RATING)

    def __post_init__(self) -> None:
        self.require_rising("floor", "start_rating")
        self.require_rising("lowest_earned_floor", "highest_earned_floor")

    def thresholds(self, first_days: Numbers) -> Numbers:
        if self.bonus_threshold:
            return np.full(len(first_days), self.bonus_threshold)
        changes = [day.toordinal() for day in THRESHOLDS][1:]
        return np.array([*THRESHOLDS.values()])[np.searchsorted(changes, first_days, "right")]

    def start_at(self, ages: Numbers) -> Numbers:
        return np.minimum(self.start_per_year * np.maximum(ages, YOUNGEST_AGE), self.start_rating)

    def floor_earned(self, peaks: Numbers, games: Numbers) -> Numbers:
        """Return the floor that each rating earns after so many games, or 0."""
        floors = np.minimum((peaks - self.floor_gap) // 100 * 100, self.highest_earned_floor)
        return floors * ((floors >= self.lowest_earned_floor) & (games >= self.established_games))
