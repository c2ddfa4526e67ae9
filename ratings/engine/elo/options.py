"""The options of `elo`."""

from dataclasses import dataclass

from ratings.engine.any_scoring import scoring_option
from ratings.engine.options import DIFFERENCE, GAMES, K_FACTOR, RATING, option
from ratings.engine.rule_set import RuleSet
from ratings.words import N_


@dataclass(frozen=True)
class EloOptions(RuleSet):
    scoring: str = scoring_option()  # type: ignore[misc]
    start_rating: int = option(1500, N_("Rating at which everyone starts"), DIFFERENCE)
    k: int = option(32, N_("K"), K_FACTOR)
    k_newcomer: int = option(
        0,
        N_("A higher K for the first games"),
        (0, K_FACTOR[1]),
        help=N_("With 0, everyone has the same K."),
    )
    newcomer_games: int = option(10, N_("Games for which the higher K holds"), GAMES)
    floor: int = option(0, N_("Lowest rating"), RATING, help=N_("With 0, there is no floor."))
    rank_games: int = option(
        0,
        N_("Games needed for a rank"),
        (0, GAMES[1]),
        help=N_("With 0, everyone who has a rating is ranked."),
    )

    def __post_init__(self) -> None:
        self.require_rising("floor", "start_rating")
        if self.k_newcomer:
            self.require_rising("k", "k_newcomer")
