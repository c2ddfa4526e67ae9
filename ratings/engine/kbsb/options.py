"""The options of the Belgian rules, and the K that follows from them."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.calendars import JULY
from ratings.engine.classes import Classes
from ratings.engine.columns import Flags, Standings
from ratings.engine.options import DIFFERENCE, GAMES, K_FACTOR, RATING, option
from ratings.engine.rule_set import RuleSet
from ratings.words import N_

CLASSES = Classes.read("Expert:2200,A:2000,B:1800,C:1600,D:1400,E:0")


@dataclass(frozen=True)
class KbsbOptions(RuleSet):
    classes: Classes = CLASSES
    class_month: int = JULY

    provisional_games: int = option(10, N_("Games for a provisional rating"), GAMES)
    established_games: int = option(20, N_("Games for an established rating"), GAMES)
    lowest_percentage: int = option(8, N_("Lowest percentage in a performance"), (0, 50))
    highest_percentage: int = option(92, N_("Highest percentage in a performance"), (50, 100))
    k_early: int = option(32, N_("K in the early games"), K_FACTOR)
    early_games: int = option(100, N_("Last of the early games"), GAMES)
    k_later: int = option(24, N_("K in the later games"), K_FACTOR)
    later_games: int = option(300, N_("Last of the later games"), GAMES)
    k_low: int = option(16, N_("K after that, in the low band"), K_FACTOR)
    low_edge: int = option(2000, N_("Rating between the low and middle bands"), RATING)
    k_middle: int = option(12, N_("K in the middle band"), K_FACTOR)
    high_edge: int = option(2200, N_("Rating between the middle and high bands"), RATING)
    k_high: int = option(10, N_("K in the high band"), K_FACTOR)
    cap: int = option(400, N_("Largest rating difference counted"), DIFFERENCE)
    floor: int = option(1150, N_("Floor of an established rating"), RATING)
    recalculation_games: int = option(25, N_("Rate again after more games than"), GAMES)
    recalculation_change: int = option(150, N_("Rate again after a change of more than"), RATING)
    credit_low: int = option(50, N_("Games credited for a low outside rating"), GAMES)
    credit_middle_from: int = option(2000, N_("An outside rating is middling from"), RATING)
    credit_middle: int = option(200, N_("Games credited for a middling outside rating"), GAMES)
    credit_high_from: int = option(2300, N_("An outside rating is high from"), RATING)
    credit_high: int = option(300, N_("Games credited for a high outside rating"), GAMES)

    edge_in_higher_band: bool = option(False, N_("A rating on an edge has the higher band's K"))
    split_at_edge: bool = option(False, N_("A change beyond an edge is made with that band's K"))
    floor_start_value: bool = option(True, N_("Raise a start value to the floor at once"))
    keep_nearer_result: bool = option(
        False, N_("When rating again, keep the result nearer the old rating")
    )
    count_new_opponents: bool = option(
        False, N_("Count opponents who become established in the same period")
    )

    def __post_init__(self) -> None:
        self.require_rising("provisional_games", "established_games", "early_games", "later_games")
        self.require_rising("low_edge", "high_edge")
        self.require_rising("credit_middle_from", "credit_high_from")

    def band(self, ratings: Numbers) -> Numbers:
        """Return each rating's K band: 0 low, 1 middle or 2 high."""
        lifted = ratings + int(self.edge_in_higher_band)
        return (lifted > self.low_edge).astype(np.intp) + (lifted > self.high_edge)

    def k_of_band(self, band: Numbers) -> Numbers:
        return np.array([self.k_low, self.k_middle, self.k_high], np.int32)[band]

    def k(self, game_number: Numbers, ratings: Numbers) -> Numbers:
        """Return K for a game with that number in a career, art. 10 f."""
        k = self.k_of_band(self.band(ratings))
        k[game_number <= self.later_games] = self.k_later
        k[game_number <= self.early_games] = self.k_early
        return k

    def is_established(self, standings: Standings) -> Flags:
        return standings.rated_on(self.established_games)
