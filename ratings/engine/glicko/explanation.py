"""“How ratings work” under Glicko-2."""

from ratings.engine.any_scoring import DRAUGHTS_SHEET, GAMES_AS_PAIRS, PLAYED_GAMES_COUNT
from ratings.engine.glicko.options import DAYS_A_PERIOD, GlickoOptions
from ratings.engine.rule_set import Section
from ratings.words import Message, say


def explain(rules: GlickoOptions) -> list[Section]:
    return [
        (say("Your rating and its deviation"), _explain_deviation(rules)),
        (say("How your rating changes"), _explain_changes(rules)),
        (say("Which games count"), _explain_games(rules)),
    ]


def _explain_deviation(rules: GlickoOptions) -> list[Message]:
    sentences = [
        say(
            "In 1712 ± 60, the 60 is the deviation: two times in three, the true strength is no "
            "further than that from the rating. Games make it smaller, and time makes it larger."
        ),
        say(
            "A newcomer starts at {rating} ± {deviation}, with a volatility of {volatility}.",
            rating=rules.start_rating,
            deviation=rules.start_deviation,
            volatility=rules.start_volatility,
        ),
        say(
            "In each period, the square of your deviation grows by (173.7178 × volatility)², "
            "whether you play or not."
        ),
        say("A period is {days} days, however often a list comes out.", days=rules.period_days)
        if rules.period_days
        else say(
            "Each list is one period. On a continuous list, a period is {days} days.",
            days=DAYS_A_PERIOD,
        ),
    ]
    if rules.tau:
        sentences.append(
            say(
                "Your volatility rises a little after surprising results, and falls after expected "
                "ones. The setting τ, here {tau}, limits how fast.",
                tau=rules.tau,
            )
        )
    if rules.highest_deviation:
        sentences.append(say("No deviation grows past {most}.", most=rules.highest_deviation))
    sentences += [
        say(
            "A rating is provisional while its deviation is {limit} or more.",
            limit=rules.provisional_deviation,
        ),
        say(
            "A rating that comes with no deviation gets {deviation}, or more if it rests on few "
            "games.",
            deviation=rules.imported_deviation,
        ),
    ]
    return sentences + [say("A provisional rating has no rank.")] * (not rules.rank_provisional)


def _explain_changes(rules: GlickoOptions) -> list[Message]:
    sentences = [
        say(
            "All games of a list are rated at once, from the figures that both players had before."
        ),
        say(
            "Each game changes your rating by K × (score − expected score). The larger your "
            "deviation, the larger K: it is g × your new deviation² ÷ 173.7178."
        ),
        say(
            "The weight g is 1 ÷ √(1 + 3 × (RD ÷ 545.75)²), where RD is your opponent's deviation. "
            "That is 0.98 for a deviation of 60, and 0.67 for one of 350."
        ),
        say(
            "Your expected score E is 1 ÷ (1 + 10^(−g × D ÷ 400)), where D is your rating less "
            "your opponent's."
        ),
        say("Each game adds g² × E × (1 − E) ÷ 173.7178² to 1 ÷ your deviation²."),
    ]
    if rules.white_advantage:
        sentences.append(
            say(
                "In the expected score, White counts {points} points higher.",
                points=rules.white_advantage,
            )
        )
    if rules.scoring == "draughts":
        sentences.append(DRAUGHTS_SHEET)
    return sentences


def _explain_games(rules: GlickoOptions) -> list[Message]:
    return [
        PLAYED_GAMES_COUNT,
        say(
            "A guest plays at the rating in the report ± {deviation}, or else as a newcomer, and "
            "is not rated.",
            deviation=rules.guest_deviation,
        ),
        GAMES_AS_PAIRS,
    ]
