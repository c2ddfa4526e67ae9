"""The options of FIDE's rules. Section numbers are those of the chapter on standard chess."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.classes import ELO_CLASSES, Classes
from ratings.engine.columns import NO_RATING, Facts, Ints, Standings
from ratings.engine.options import DIFFERENCE, GAMES, K_FACTOR, RATING, option
from ratings.engine.rule_set import RuleSet
from ratings.words import N_


@dataclass(frozen=True)
class FideOptions(RuleSet):
    classes: Classes = ELO_CLASSES
    inactive_months: int = 12

    time_control: str = option(
        "standard",
        N_("Time control"),
        choices={"standard": N_("Standard"), "rapid": N_("Rapid"), "blitz": N_("Blitz")},
    )
    k_top: int = option(10, N_("K at the top"), K_FACTOR)
    top_rating: int = option(2400, N_("Rating at which the top begins"), RATING)
    k_junior: int = option(40, N_("K for a junior"), K_FACTOR)
    junior_age: int = option(18, N_("Age that a junior reaches in their last year"), (0, 99))
    junior_rating: int = option(2300, N_("Rating that ends a junior's K"), RATING)
    k_newcomer: int = option(40, N_("K for a newcomer"), K_FACTOR)
    newcomer_games: int = option(30, N_("Games after which a player is no newcomer"), GAMES)
    k: int = option(20, N_("K for everyone else"), K_FACTOR)
    k_limit: int = option(700, N_("Most that K × games may be in a period"), (1, 100_000))
    cap: int = option(400, N_("Largest rating difference counted"), DIFFERENCE)
    uncapped_rating: int = option(2650, N_("Standard: no cap from a rating of"), RATING)
    uncapped_since: date = option(date(2025, 10, 1), N_("Standard: no cap in events from"))
    mismatch_gap: int = option(600, N_("Rapid and blitz: a mismatch is a gap of"), DIFFERENCE)
    mismatch_rating: int = option(2600, N_("Rapid and blitz: in a mismatch, one is above"), RATING)
    mismatch_since: date = option(
        date(2024, 12, 1), N_("Rapid and blitz: mismatches are not rated from")
    )
    first_games: int = option(5, N_("Games for a first rating"), GAMES)
    pool_months: int = option(26, N_("Months over which those games are pooled"), (1, 600))
    imaginary_draws: int = option(2, N_("Imaginary draws in a first rating"), (0, 100))
    imaginary_rating: int = option(1800, N_("Rating of the imaginary opponents"), RATING)
    highest_first: int = option(2200, N_("Highest first rating"), DIFFERENCE)
    floor: int = option(1400, N_("Withdraw a rating under"), RATING)
    long_event_days: int = option(30, N_("Days up to which an event is rated whole"), GAMES)
    report_within_lists: int = option(
        3,
        N_("Lists after its end within which an event must be reported"),
        (0, 1000),
        help=N_("With 0, an event is rated however late it is."),
    )
    rate_decided_matches: bool = option(False, N_("Rate games played after a match is decided"))

    def __post_init__(self) -> None:
        self.require_rising("floor", "highest_first")

    @property
    def uses_standard_ratings(self) -> bool:
        return self.time_control != "standard"

    def playing_ratings(self, standings: Standings, facts: Facts) -> Ints:
        """Return the ratings to use. In rapid and blitz, the standard one fills in for none."""
        if not self.uses_standard_ratings:
            return standings.rating
        return np.where(standings.rating == NO_RATING, facts.standard_rating, standings.rating)

    def k_cases(self, standings: Standings, facts: Facts) -> Numbers:
        """Return each player's case of §8.3.3: 0 top, 1 junior, 2 newcomer or 3 other."""
        peak = np.maximum(standings.peak_rating, self.playing_ratings(standings, facts))
        applies = [
            peak >= self.top_rating,
            facts.junior & (peak < self.junior_rating),
            standings.games < self.newcomer_games,
        ]
        return np.select(applies, [0, 1, 2], 3)

    def k_of_cases(self, cases: Numbers) -> Ints:
        return np.array([self.k_top, self.k_junior, self.k_newcomer, self.k], np.int32)[cases]
