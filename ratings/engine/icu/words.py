"""The steps and notes on a sheet of `icu`."""

from ratings.engine.codes import (
    HALVES,
    HUNDREDTHS,
    SIGNED_HUNDREDTHS,
    TEN_THOUSANDTHS,
    Note,
    StepKind,
)
from ratings.words import N_

NO_CHAIN = Note("icu.no_chain", N_("Not counted: no chain of games leads to a full rating."))
UNSETTLED = Note("icu.unsettled", N_("Not counted: this event could not be rated."))
UNCONNECTED = StepKind(
    "icu.unconnected",
    N_(
        "No chain of games in this event leads to a player with a full rating or a rated guest, so "
        "there is no performance."
    ),
    label=N_("Games not counted: no chain to a full rating"),
)
REFUSED = StepKind(
    "icu.refused",
    N_(
        "The performances in this event had not settled after {sweeps} rounds of calculation, so "
        "it is not rated. Too few of its games were against players with a full rating."
    ),
    label=N_("Event not rated: the performances did not settle"),
)
WORKING = StepKind(
    "icu.working", N_("The last list showed its floor of {old}. The rating behind it is {rating}.")
)
K_REASONS = (
    StepKind("icu.k_top", N_("K is {k}, for a rating of {top} or more.")),
    StepKind("icu.k_junior", N_("K is {k}, for a player under {age}.")),
    StepKind("icu.k_new_member", N_("K is {k}, in the first {years} years of membership.")),
    StepKind("icu.k", N_("K is {k}.")),
)
BONUS = StepKind(
    "icu.bonus",
    N_(
        "Before any bonuses, the change is {first_gain}. That earns a bonus of {first_gain} − 20 − "
        "3 × {games}, or {plain} when rounded."
    ),
    first_gain=HUNDREDTHS,
)
JUNIOR_BONUS = StepKind(
    "icu.junior_bonus", N_("A junior's bonus is 1.25 × {plain}, or {scaled} when rounded.")
)
BONUS_LIMITED = StepKind(
    "icu.bonus_limited",
    N_(
        "A bonus cannot lift a rating past {top} or past the performance. The limit here is "
        "{ceiling}, which leaves a bonus of {bonus}."
    ),
    ceiling=HUNDREDTHS,
)
OPPONENTS_MOVED = StepKind(
    "icu.opponents_moved",
    N_(
        "Opponents without a full rating count at their performance, and those with a bonus at "
        "their new rating."
    ),
)
SUM = StepKind(
    "icu.sum",
    N_(
        "The change is {k} × ({points} − {expected}) = {gain}. That takes {old} to {exact}, or "
        "{result} when rounded."
    ),
    points=HALVES,
    expected=TEN_THOUSANDTHS,
    gain=SIGNED_HUNDREDTHS,
    exact=HUNDREDTHS,
    starts_from="old",
    leaves="result",
)
SUM_WITH_BONUS = StepKind(
    "icu.sum_with_bonus",
    N_(
        "The change is {k} × ({points} − {expected}) = {gain}. With the bonus of {bonus}, that "
        "takes {old} to {exact}, or {result} when rounded."
    ),
    label=N_("Bonus"),
    points=HALVES,
    expected=TEN_THOUSANDTHS,
    gain=SIGNED_HUNDREDTHS,
    exact=HUNDREDTHS,
    starts_from="old",
    leaves="result",
)
PERFORMANCE = StepKind(
    "icu.performance",
    N_(
        "The opponents add up to {total}. Wins less losses: {lead}. The performance is ({total} + "
        "400 × {lead}) ÷ {games} = {exact}, or {result} when rounded."
    ),
    total=HUNDREDTHS,
    exact=HUNDREDTHS,
)
PROVISIONAL = StepKind(
    "icu.provisional",
    N_(
        "The opponents add up to {total}. Wins less losses: {lead}. With the earlier games, the "
        "performance is ({earlier} × {old} + {total} + 400 × {lead}) ÷ ({earlier} + {games}) = "
        "{exact}, or {result} when rounded."
    ),
    total=HUNDREDTHS,
    exact=HUNDREDTHS,
    starts_from="old",
    leaves="result",
)
NOW_FULL = StepKind("icu.now_full", N_("With {games} games, the rating is now full."))
FLOOR = StepKind(
    "icu.floor",
    N_("The list shows no rating under {rating}. The next event is still rated from {old}."),
    label=N_("Raised to the floor"),
)
