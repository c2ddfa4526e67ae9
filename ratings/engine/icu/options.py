"""The options of `icu`."""

from dataclasses import dataclass
from datetime import date

from ratings.engine.events.rule_set import EventByEvent
from ratings.engine.options import GAMES, K_FACTOR, RATING, option
from ratings.words import N_

FLOOR_LOWERED = date(2023, 9, 1)
MOST_SWEEPS = 50
BONUS_GAMES = 5
BONUS_GAIN = 35
TOP, JUNIOR, NEW_MEMBER, OTHER = range(4)
"""The reasons for a K. The first that applies holds."""


@dataclass(frozen=True)
class IcuOptions(EventByEvent):
    k_top: int = option(16, N_("K at the top"), K_FACTOR)
    top_rating: int = option(2100, N_("Rating at which the top begins"), RATING)
    k_junior: int = option(40, N_("K for a junior"), K_FACTOR)
    adult_age: int = option(21, N_("Age at which a player is no longer a junior"), (0, 99))
    k_new_member: int = option(32, N_("K in the first years of membership"), K_FACTOR)
    new_member_years: int = option(8, N_("Years for which that K holds"), (0, 99))
    k: int = option(24, N_("K for everyone else"), K_FACTOR)
    bonus: bool = option(True, N_("Give a bonus for a large gain"))
    full_games: int = option(20, N_("Games for an established rating"), GAMES)
    floor: int = option(
        400,
        N_("Lowest rating that a list shows"),
        RATING,
        help=N_("The next event is rated from the real rating, even if that is lower."),
    )
    earlier_floor: int = option(700, N_("The same, on lists before September 2023"), RATING)

    def floor_on(self, day: date) -> int:
        return self.floor if day >= FLOOR_LOWERED else self.earlier_floor
