"""The steps on a sheet of `uschess`."""

from ratings.engine.codes import (
    HALVES,
    HUNDREDTHS,
    SIGNED_HUNDREDTHS,
    TEN_THOUSANDTHS,
    StepKind,
)
from ratings.words import N_

STARTS_BY_AGE = StepKind(
    "uschess.starts_by_age",
    N_("A young newcomer starts from {points} points for each year of age: {start}."),
    tells_age=True,
)
STARTS_AS_ADULT = StepKind(
    "uschess.starts_as_adult",
    N_("A newcomer who is an adult, or of unknown age, starts from {start}."),
)
FROM_STANDARD = StepKind(
    "uschess.from_standard",
    N_("The start is the standard rating of {start}, which counts as {games} games."),
)
FROM_FIDE = StepKind(
    "uschess.from_fide",
    N_("The start is the FIDE rating of {start}, which counts as {games} games."),
)
FROM_NATIONAL = StepKind(
    "uschess.from_national",
    N_("The start is another federation's rating of {start}, which counts as {games} games."),
)
K = StepKind(
    "uschess.k",
    N_(
        "At a rating of {before}, the {earlier} earlier games have a weight of {weight}. So K is "
        "{numerator} ÷ ({weight} + {games}) = {full_k}."
    ),
    before=HUNDREDTHS,
    weight=HUNDREDTHS,
    full_k=HUNDREDTHS,
)
SLOWER_K = StepKind(
    "uschess.slower_k",
    N_("Above 2200, K is lowered: {full_k} × {factor} = {k}."),
    full_k=HUNDREDTHS,
    factor=TEN_THOUSANDTHS,
    k=HUNDREDTHS,
)
CHANGE = StepKind(
    "uschess.change",
    N_(
        "Opponents count at their rating after a first pass over this event. The change is "
        "{k} × ({points} − {expected}) = {gain}."
    ),
    k=HUNDREDTHS,
    points=HALVES,
    expected=TEN_THOUSANDTHS,
    gain=SIGNED_HUNDREDTHS,
)
BONUS = StepKind(
    "uschess.bonus",
    N_("What is gained above {b} × √{root} = {threshold} counts twice: a bonus of {bonus}."),
    label=N_("Bonus"),
    threshold=HUNDREDTHS,
    bonus=HUNDREDTHS,
)
NO_BONUS = StepKind(
    "uschess.no_bonus",
    N_("There is no bonus: that takes three games, and no opponent met more than twice."),
)
SUM = StepKind(
    "uschess.sum",
    N_("That takes {before} to {exact}, or {result} when rounded."),
    before=HUNDREDTHS,
    exact=HUNDREDTHS,
    starts_from="before",
    leaves="exact",
)
FEW_GAMES = StepKind(
    "uschess.few_games",
    N_("Earlier games: {earlier}. Up to {most}, the special formula applies, from {before}."),
    before=HUNDREDTHS,
    starts_from="before",
)
ALL_WON = StepKind(
    "uschess.all_won",
    N_(
        "All earlier games ({earlier}) were won, so the special formula applies. They count as "
        "wins against 400 points under {before}."
    ),
    before=HUNDREDTHS,
    starts_from="before",
)
ALL_LOST = StepKind(
    "uschess.all_lost",
    N_(
        "All earlier games ({earlier}) were lost, so the special formula applies. They count as "
        "losses against 400 points over {before}."
    ),
    before=HUNDREDTHS,
    starts_from="before",
)
SPECIAL_TERMS = StepKind(
    "uschess.special_terms",
    N_(
        "Opponents count at their rating after a first pass over this event, and no rating counts "
        "as more than 400 from the result. So they add up to {total}. Wins less losses: {lead}."
    ),
    total=HUNDREDTHS,
)
SPECIAL = StepKind(
    "uschess.special",
    N_(
        "The earlier games have a weight of {weight}, at {worth} each: ({weight} × {worth} + "
        "{total} + 400 × {lead}) ÷ ({weight} + {games}) = {exact}, or {result} when rounded."
    ),
    weight=TEN_THOUSANDTHS,
    worth=HUNDREDTHS,
    total=HUNDREDTHS,
    exact=HUNDREDTHS,
    leaves="exact",
)
SPECIAL_FIRST = StepKind(
    "uschess.special_first",
    N_(
        "({total} + 400 × {lead}) ÷ {games} = {exact}, or {result} when rounded. Where several "
        "ratings fit the results, this is the one nearest the start."
    ),
    total=HUNDREDTHS,
    exact=HUNDREDTHS,
    leaves="exact",
)
CAPPED = StepKind(
    "uschess.capped",
    N_("The special formula gives at most {rating}."),
    label=N_("Held at the special formula's limit"),
    leaves="rating",
)
FLOOR = StepKind(
    "uschess.floor",
    N_("The result is under this player's floor, so {old} becomes exactly {rating}."),
    label=N_("Raised to the floor"),
    leaves="rating",
)
FLOOR_EARNED = StepKind("uschess.floor_earned", N_("This rating earns a floor of {floor}."))
