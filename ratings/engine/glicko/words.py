"""The steps on a Glicko sheet."""

from ratings.engine.codes import HUNDREDTHS, SIGNED_HUNDREDTHS, StepKind, Unit
from ratings.words import N_

MILLIONTHS = Unit(6, "short")

DEVIATION_GIVEN = StepKind(
    "glicko.deviation_given", N_("The rating came with no deviation, so it gets {deviation}.")
)
STARTS = StepKind(
    "glicko.starts",
    N_("The first games are rated from {rating} ± {deviation}."),
    label=N_("First rating"),
    gives_first_rating=True,
)
PERIOD_PASSES = StepKind(
    "glicko.period",
    N_(
        "A period has passed: at a volatility of {volatility}, the deviation goes from {old} to "
        "{deviation}."
    ),
    volatility=MILLIONTHS,
    old=HUNDREDTHS,
    deviation=HUNDREDTHS,
)
DAYS_PASS = StepKind(
    "glicko.days",
    N_(
        "Days since the last list: {days}. At a volatility of {volatility}, the deviation goes "
        "from {old} to {deviation}."
    ),
    volatility=MILLIONTHS,
    old=HUNDREDTHS,
    deviation=HUNDREDTHS,
)
NARROWS = StepKind(
    "glicko.narrows",
    N_(
        "The games bring the deviation down to {deviation}. K follows from that, and is smaller "
        "against an opponent whose own deviation is large."
    ),
    deviation=HUNDREDTHS,
)
SUM = StepKind(
    "glicko.sum",
    N_("The changes add up to {change}, which takes {old} to {exact}."),
    old=HUNDREDTHS,
    change=SIGNED_HUNDREDTHS,
    exact=HUNDREDTHS,
)
ROUNDED = StepKind(
    "glicko.rounded",
    N_("The list shows {rating} ± {deviation}, and keeps the decimals for next time."),
)
PROVISIONAL = StepKind(
    "glicko.provisional", N_("The rating is provisional until its deviation is under {limit}.")
)

START_BY_AGE = StepKind(
    "glicko.start_by_age",
    N_("Young newcomers tend to be weaker than adults, so the start for this age is {start}."),
    tells_age=True,
)
START_BY_OPPONENTS = StepKind(
    "glicko.start_by_opponents",
    N_(
        "Newcomers tend to meet their equals, so the start moves {share} percent of the way from "
        "{start} to the opponents' average of {average}."
    ),
)
YOUTH_WIDENS = StepKind(
    "glicko.youth_widens",
    N_(
        "Youth runs from 1 for a child to 0 for an adult. Young players change faster, so a youth "
        "of {youth} takes the deviation from {old} to {deviation}."
    ),
    youth=HUNDREDTHS,
    old=HUNDREDTHS,
    deviation=HUNDREDTHS,
    tells_age=True,
)
YOUTH_GAINS = StepKind(
    "glicko.youth_gains",
    N_(
        "Young players improve with each game ({games}) and each day from game to game ({days}). "
        "A youth of {youth} × ({per_game} × {games} + {per_year} × {days} ÷ 365.25) = {change}, "
        "which takes {old} to {exact}."
    ),
    youth=HUNDREDTHS,
    old=HUNDREDTHS,
    change=SIGNED_HUNDREDTHS,
    exact=HUNDREDTHS,
    per_game=MILLIONTHS,
    tells_age=True,
)
SENIOR_LOSES = StepKind(
    "glicko.senior_loses",
    N_(
        "Older players slowly lose strength, so the days ({days}) count for {change}, which takes "
        "{old} to {exact}."
    ),
    old=HUNDREDTHS,
    change=SIGNED_HUNDREDTHS,
    exact=HUNDREDTHS,
)
ADULT = StepKind("glicko.adult", N_("An adult gets no extra points or deviation for age."))
AGE_UNKNOWN = StepKind(
    "glicko.age_unknown",
    N_("No birth year is known, so the player counts as an adult, with no extra points for age."),
)
