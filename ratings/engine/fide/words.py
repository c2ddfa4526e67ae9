"""The notes and steps of FIDE's rules."""

from ratings.engine.codes import HALVES, SIGNED, SIGNED_HUNDREDTHS, Note, StepKind
from ratings.words import N_

REPORTED_LATE = Note("fide.too_late", N_("Not counted: the event was reported too late, §9.1."))
UNRATED_MATCH = Note(
    "fide.unrated_match", N_("Not counted: a match is rated only between rated players, §6.")
)
DECIDED_MATCH = Note("fide.decided_match", N_("Not counted: the match was already decided, §6."))
MISMATCH = Note(
    "fide.mismatch", N_("Not counted: the ratings are too far apart, §7.3.1 of the rapid rules.")
)
BLANK_START = Note("fide.blank_start", N_("Not counted: a first event without points, §8.2.1."))
EARLIER_LIST = Note(
    "fide.earlier_list",
    N_("Rated with an earlier list: the one then in force, or the first if none was yet."),
)
STANDARD_OPPONENT = Note(
    "fide.standard_opponent",
    N_("The opponent has no rating on this list, and plays with their standard rating."),
)

FROM_STANDARD = StepKind(
    "fide.from_standard",
    N_("No rating on this list yet: starts from the standard rating of {rating}."),
    label=N_("Started from the standard rating"),
)
K_REASONS = (
    StepKind("fide.k_top", N_("K is {k}, as a rating of {top} has been reached, §8.3.3.")),
    StepKind("fide.k_junior", N_("K is {k}, for a junior who has never reached {junior}, §8.3.3.")),
    StepKind("fide.k_newcomer", N_("K is {k}, for a newcomer with under {games} games, §8.3.3.")),
)
K_LIMITED = StepKind(
    "fide.k_limited",
    N_("K × {games} games may not exceed {limit}, so K is at most {k}, §8.3.3."),
    label=N_("K reduced for many games"),
)
SUM = StepKind(
    "fide.sum",
    N_(
        "The changes add up to {exact}. Rounded, with a half going away from zero, that is "
        "{change}, which takes {old} to {result}, §8.3.4."
    ),
    exact=SIGNED_HUNDREDTHS,
    change=SIGNED,
)
EXPIRED = StepKind(
    "fide.expired", N_("Games more than {months} months old ({games}) no longer count, §7.1.4.")
)
PERFORMANCE = StepKind(
    "fide.performance",
    N_(
        "With {draws} imaginary draws against {imaginary}, the opponents average {total} ÷ {games} "
        "= {average}, rounded. A score of {points} out of {games} counts as {percent} %, which is "
        "worth {offset}. That makes {result}, §8.2."
    ),
    points=HALVES,
    offset=SIGNED,
)
HIGHEST_FIRST = StepKind("fide.highest_first", N_("A first rating is at most {result}, §8.2.3."))
