"""FIDE's rules for the public, with the figures of the list's own options."""

from ratings.engine.fide.options import FideOptions
from ratings.engine.first_and_last import explain_withdrawal
from ratings.engine.rule_set import Section
from ratings.words import Message, say


def explain(rules: FideOptions) -> list[Section]:
    return [
        (say("Which games count"), _counting(rules)),
        (say("How your rating changes"), _change(rules)),
        (say("Your K"), _k(rules)),
        (say("Your first rating"), _first_rating(rules)),
    ]


def _counting(rules: FideOptions) -> list[Message]:
    sentences = [
        say("A game counts if it was played, and your opponent has a rating."),
        say("A match between two players counts only if both have a rating."),
    ]
    if not rules.rate_decided_matches:
        sentences.append(say("Games played after a match is decided do not count."))
    if rules.report_within_lists:
        sentences.append(
            say(
                "An event that misses {lists} lists after its end is never rated.",
                lists=rules.report_within_lists,
            )
        )
    if rules.time_control != "standard":
        sentences += [
            say(
                "A game does not count if the ratings are {gap} or more apart, and one is above "
                "{rating}.",
                gap=rules.mismatch_gap,
                rating=rules.mismatch_rating,
            ),
            say("If you have no rating on this list, you play with your standard rating."),
        ]
    return sentences


def _change(rules: FideOptions) -> list[Message]:
    return [
        say(
            "Each game changes your rating by K × (your score − your expected score). FIDE's table "
            "gives the expected score."
        ),
        say(
            "An event uses the ratings and K of the list in force on its first day. If it lasts "
            "over {days} days, each game uses the list of its own day.",
            days=rules.long_event_days,
        ),
        say(
            "A difference over {cap} counts as {cap}, unless your own rating is {rating} or more.",
            cap=rules.cap,
            rating=rules.uncapped_rating,
        )
        if rules.time_control == "standard"
        else say("A difference over {cap} counts as {cap}.", cap=rules.cap),
        say("The period's changes are added up and rounded once. A half goes away from zero."),
    ]


def _k(rules: FideOptions) -> list[Message]:
    return [
        say(
            "K is {k} if you have ever been rated {top} or more.",
            k=rules.k_top,
            top=rules.top_rating,
        ),
        say(
            "Otherwise it is {k} until the end of the year in which you turn {age}, if you have "
            "never reached {rating}.",
            k=rules.k_junior,
            age=rules.junior_age,
            rating=rules.junior_rating,
        ),
        say(
            "Otherwise it is {k_newcomer} until you have {games} games, and then {k}.",
            k_newcomer=rules.k_newcomer,
            games=rules.newcomer_games,
            k=rules.k,
        ),
        say(
            "K is lowered where K × your games in the period would exceed {limit}.",
            limit=rules.k_limit,
        ),
    ]


def _first_rating(rules: FideOptions) -> list[Message]:
    return [
        say(
            "A first rating takes {games} games against rated players, within {months} months. "
            "If you score nothing in your very first event, it is left out.",
            games=rules.first_games,
            months=rules.pool_months,
        ),
        say(
            "{draws} imaginary draws against {rating} are added. Your rating is then the "
            "opponents' average, plus the difference that FIDE's table gives for your percentage, "
            "and at most {highest}.",
            draws=rules.imaginary_draws,
            rating=rules.imaginary_rating,
            highest=rules.highest_first,
        ),
        explain_withdrawal(rules.floor),
    ]
