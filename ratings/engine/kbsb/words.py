"""The notes and steps of the Belgian rules."""

from ratings.engine.codes import HALVES, HUNDREDTHS, SIGNED, SIGNED_HUNDREDTHS, Note, StepKind
from ratings.words import N_

NOT_ESTABLISHED = Note(
    "kbsb.not_established", N_("Not counted: the opponent had no established rating.")
)
IN_PERFORMANCE = Note("kbsb.in_performance", N_("Counts towards the performance, art. 10 e."))
NEW_OPPONENT = Note(
    "kbsb.new_opponent",
    N_("The opponent became established in this period: counted after the other games."),
)

FROM_FIDE = StepKind(
    "kbsb.from_fide",
    N_("Starts from the FIDE rating of {rating}, art. 10 c."),
    label=N_("Started from a FIDE rating"),
)
FROM_ABROAD = StepKind(
    "kbsb.from_abroad",
    N_("Starts from the rating of {rating} in the player's own country, art. 10 c."),
    label=N_("Started from another country's rating"),
)
TOO_FEW = StepKind(
    "kbsb.too_few", N_("Games so far: {games}. A first rating takes {needed}, art. 10 e.")
)
PERFORMANCE = StepKind(
    "kbsb.performance",
    N_(
        "The opponents average {total} ÷ {games} = {average}, rounded. A score of {points} out of "
        "{games} counts as {percent} %, which is worth {offset}. The performance is {result}, "
        "art. 10 e."
    ),
    points=HALVES,
    offset=SIGNED,
)
FIRST_RATING = StepKind(
    "kbsb.first_rating",
    N_("That gives a first rating of {rating}, art. 10 e."),
    label=N_("First rating"),
    gives_first_rating=True,
)
ESTABLISHED = StepKind(
    "kbsb.established",
    N_("Established after {games} games, art. 10 a. Later games are rated from {rating}."),
    label=N_("Became established"),
)
SUM = StepKind(
    "kbsb.sum",
    N_(
        "The changes add up to {change}, which takes {old} to {exact}. Rounded, with a half going "
        "up, that is {result}, art. 10 f."
    ),
    change=SIGNED_HUNDREDTHS,
    exact=HUNDREDTHS,
)
SPLIT = StepKind(
    "kbsb.split",
    N_(
        "The rating crosses {edge}, where K changes. With a score of {surplus} against the "
        "expectation, it becomes {edge} + ({surplus} + ({old} − {edge}) ÷ {k_before}) × {k_after}, "
        "which rounds to {result} (the federation's practice)."
    ),
    surplus=SIGNED_HUNDREDTHS,
)
RATED_AGAIN = StepKind(
    "kbsb.rated_again",
    N_("{games} games and a change of {change}: rated again as a performance, art. 10 g."),
    label=N_("Rated again as a performance"),
    change=SIGNED,
)
NEARER_KEPT = StepKind(
    "kbsb.nearer_kept",
    N_(
        "Of {summed} and {performance}, the one nearer {old} is kept: {result} "
        "(the federation's practice)."
    ),
)
FLOOR = StepKind(
    "kbsb.floor",
    N_("{old} is under the floor, so it is raised to {rating}, art. 10 f."),
    label=N_("Raised to the floor"),
)
