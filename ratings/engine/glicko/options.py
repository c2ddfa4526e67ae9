"""The options of `glicko2`, which `glicko2-age` has too."""

from dataclasses import dataclass
from decimal import Decimal

from ratings.engine.any_scoring import scoring_option
from ratings.engine.options import DIFFERENCE, option
from ratings.engine.rule_set import RuleSet
from ratings.words import N_

DEVIATION = (1, 1000)
DAYS_A_PERIOD = 30
"""On a continuous list, unless `period_days` says otherwise."""


@dataclass(frozen=True)
class GlickoOptions(RuleSet):
    scoring: str = scoring_option()  # type: ignore[misc]
    start_rating: int = option(1500, N_("Rating at which a newcomer starts"), DIFFERENCE)
    start_deviation: int = option(350, N_("A newcomer's deviation"), DEVIATION)
    start_volatility: Decimal = option(
        Decimal("0.06"),
        N_("Volatility at the start"),
        (0, 1),
        help=N_("The higher it is, the faster a deviation grows with time."),
    )
    tau: Decimal = option(
        Decimal("0.5"),
        N_("How fast a volatility can move (τ)"),
        (0, 2),
        help=N_("With 0, it never moves."),
    )
    period_days: int = option(
        0,
        N_("Days that count as one period"),
        (0, 366),
        help=N_("With 0, each list is one period, or 30 days are on a continuous list."),
    )
    imported_deviation: int = option(
        80,
        N_("Deviation of a rating that comes without one"),
        DEVIATION,
        help=N_("It is higher if the rating rests on few games."),
    )
    guest_deviation: int = option(80, N_("Deviation of a guest's rating"), DEVIATION)
    highest_deviation: int = option(
        0, N_("Highest deviation"), (0, DEVIATION[1]), help=N_("With 0, there is no limit.")
    )
    provisional_deviation: int = option(
        110, N_("Deviation from which a rating is provisional"), DEVIATION
    )
    rank_provisional: bool = option(True, N_("Provisional ratings have a rank"))
    white_advantage: Decimal = option(
        Decimal(0),
        N_("White's advantage, in rating points"),
        (0, 200),
        help=N_("Leave it at 0 unless every report gives the colours."),
    )

    def __post_init__(self) -> None:
        if self.highest_deviation:
            self.require_rising("start_deviation", "highest_deviation")
