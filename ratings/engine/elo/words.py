"""The sentences of `elo`: the steps on a sheet, and "How ratings work"."""

from ratings.engine.any_scoring import DRAUGHTS_SHEET, GAMES_AS_PAIRS, PLAYED_GAMES_COUNT
from ratings.engine.codes import DAY, SIGNED, SIGNED_HUNDREDTHS, StepKind
from ratings.engine.elo.options import EloOptions
from ratings.engine.rule_set import Section
from ratings.words import N_, Message, say

STARTS = StepKind(
    "elo.starts",
    N_("Everyone starts at {rating}."),
    label=N_("First rating"),
    gives_first_rating=True,
)
DAY_SUM = StepKind(
    "elo.day",
    N_(
        "{day}: the changes add up to {exact}, or {change} when rounded, which takes {old} to "
        "{result}."
    ),
    day=DAY,
    exact=SIGNED_HUNDREDTHS,
    change=SIGNED,
)
FLOOR = StepKind(
    "elo.floor",
    N_("{old} is under the floor, so it is raised to {rating}."),
    label=N_("Raised to the floor"),
)
NO_RANK_YET = StepKind("elo.no_rank_yet", N_("Games so far: {games}. A rank takes {needed}."))


def explain(rules: EloOptions) -> list[Section]:
    return [
        (say("How your rating changes"), _explain_changes(rules)),
        (say("Which games count"), _explain_games(rules)),
    ]


def _explain_changes(rules: EloOptions) -> list[Message]:
    sentences = [
        say("Everyone starts at {rating}.", rating=rules.start_rating),
        say(
            "Each game changes your rating by {k} × (score − expected score). A win scores 1, a "
            "draw ½ and a loss 0.",
            k=rules.k,
        ),
        say(
            "Your expected score is 1 ÷ (1 + 10^(−D ÷ 400)), where D is your rating less your "
            "opponent's. That is 0.50 against an equal, 0.64 if you are 100 points ahead, and "
            "0.76 if you are 200 ahead."
        ),
        say(
            "All games of a day use the ratings from before that day. Your changes of the day are "
            "added up and rounded once, with a half going up. Days are rated one after another."
        ),
    ]
    if rules.k_newcomer:
        sentences.append(
            say(
                "On a day that you begin with fewer than {games} rated games, {high} takes the "
                "place of {k}, so that your rating finds its level sooner.",
                games=rules.newcomer_games,
                high=rules.k_newcomer,
                k=rules.k,
            )
        )
    if rules.floor:
        sentences.append(say("No day leaves your rating under {floor}.", floor=rules.floor))
    if rules.scoring == "draughts":
        sentences.append(DRAUGHTS_SHEET)
    return sentences


def _explain_games(rules: EloOptions) -> list[Message]:
    return [
        PLAYED_GAMES_COUNT,
        say(
            "A guest plays at the rating in the report, or else at {rating}, and is not rated.",
            rating=rules.start_rating,
        ),
        GAMES_AS_PAIRS,
    ]
