"""The Belgian rules for the public, with the figures of the list's own options."""

from ratings.engine.kbsb.options import KbsbOptions
from ratings.engine.rule_set import Section
from ratings.words import Message, say


def explain(rules: KbsbOptions) -> list[Section]:
    return [
        (say("Which games count"), _counting(rules)),
        (say("Your first rating"), _first_rating(rules)),
        (say("How your rating changes"), _change(rules)),
        (say("Large changes, and the floor"), _limits(rules)),
    ]


def _counting(rules: KbsbOptions) -> list[Message]:
    sentences = [
        say(
            "A game counts if it was played, and your opponent was established on the previous "
            "list or is a guest with a rating. It may count for one of you only."
        )
    ]
    if rules.count_new_opponents:
        sentences.append(
            say(
                "An opponent who reaches {games} games in the same period counts too, at their "
                "rating after those games. Such games come after your others.",
                games=rules.established_games,
            )
        )
    return sentences


def _first_rating(rules: KbsbOptions) -> list[Message]:
    return [
        say(
            "After {first} games you get a provisional rating, and after {established} you are "
            "established (art. 10 a and e).",
            first=rules.provisional_games,
            established=rules.established_games,
        ),
        say(
            "Until then your rating is your performance over all your games: your opponents' "
            "average, plus the difference that Elo's table gives for your percentage. "
            "The percentage is held between {low} and {high}.",
            low=rules.lowest_percentage,
            high=rules.highest_percentage,
        ),
        say(
            "If you join with a FIDE rating, or else one from your own country, you start from it "
            "as an established player (art. 10 c). You are credited with {low} games under "
            "{middle_from}, {middle} under {high_from}, and {high} from there.",
            low=rules.credit_low,
            middle_from=rules.credit_middle_from,
            middle=rules.credit_middle,
            high_from=rules.credit_high_from,
            high=rules.credit_high,
        ),
    ]


def _change(rules: KbsbOptions) -> list[Message]:
    last_of_band = -1 if rules.edge_in_higher_band else 0
    sentences = [
        say(
            "Each game changes your rating by K × (your score − your expected score). Elo's table "
            "gives the expected score for the ratings on the previous list. A difference over "
            "{cap} counts as {cap} (art. 10 f).",
            cap=rules.cap,
        ),
        say(
            "K is {k_early} up to your game number {early}, and {k_later} up to number {later}. "
            "After that it is {k_low} for a rating up to and including {low}, {k_middle} up to and "
            "including {high}, and {k_high} above.",
            k_early=rules.k_early,
            early=rules.early_games,
            k_later=rules.k_later,
            later=rules.later_games,
            k_low=rules.k_low,
            low=rules.low_edge + last_of_band,
            k_middle=rules.k_middle,
            high=rules.high_edge + last_of_band,
            k_high=rules.k_high,
        ),
        say("The period's changes are added up and rounded once. A half goes up."),
    ]
    if rules.split_at_edge:
        sentences.append(
            say(
                "If you have more than {games} games and cross {low} or {high}, the part of the "
                "change beyond that rating is made with the K that applies there.",
                games=rules.later_games,
                low=rules.low_edge,
                high=rules.high_edge,
            )
        )
    return sentences


def _limits(rules: KbsbOptions) -> list[Message]:
    return [
        say(
            "If you play more than {games} games in a period and move by more than {change} "
            "points, those games are rated again as a performance (art. 10 g).",
            games=rules.recalculation_games,
            change=rules.recalculation_change,
        ),
        say("Of the two results, the one nearer your old rating is kept.")
        if rules.keep_nearer_result
        else say("That performance is your new rating."),
        say("An established rating never ends under {floor} (art. 10 f).", floor=rules.floor),
        say("The floor applies from the game that makes you established.")
        if rules.floor_start_value
        else say("In the period in which you become established, the floor applies at the end."),
    ]
