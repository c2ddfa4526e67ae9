"""The rules of `uschess` for the public, with the figures of the list's own options."""

from ratings.engine.rule_set import Section
from ratings.engine.uschess.options import MOST_EARNED, YOUNGEST_AGE, UsChessOptions
from ratings.words import Message, say


def explain(rules: UsChessOptions) -> list[Section]:
    sections = [
        (say("Which games count"), rules.explain_events()),
        (say("How your rating changes"), _change(rules)),
        (say("Bonus"), _bonus(rules) if rules.bonus else []),
        (say("Your first rating"), _first_rating(rules)),
        (say("Floors"), _floors(rules)),
    ]
    return [section for section in sections if section[1]]


def _change(rules: UsChessOptions) -> list[Message]:
    sentences = [
        say(
            "An event changes your rating by K × (your score − your expected score). In each game "
            "you expect 1 ÷ (1 + 10^(−D ÷ 400)), where D is your rating less your opponent's."
        ),
        say(
            "K is {numerator} ÷ (your weight + your games in the event). Your weight is the number "
            "of your earlier games, but at most 50 ÷ √(0.662 + 0.00000739 × (2569 − rating)²): "
            "about 12 at 1000, 17 at 1500 and 29 at 2000. Above 2355 it is at most 50.",
            numerator=rules.k_numerator,
        ),
        say(
            "Each event is rated twice. The first pass uses everyone's rating from before it. The "
            "second, which counts, rates you from your own old rating against what the first pass "
            "gave your opponents."
        ),
        say("Ratings keep their decimals. Lists and tables show the nearest whole number."),
    ]
    if rules.dual_rated:
        sentences.append(
            say("Above 2200, K is multiplied by 6.5 − 0.0025 × your rating, and by at least ¼.")
        )
    return sentences


def _bonus(rules: UsChessOptions) -> list[Message]:
    return [
        say(
            "What you gain above B × √(your games in the event) counts twice. That takes three "
            "games, which count as four here, and no opponent met more than twice."
        ),
        say("B is {threshold}.", threshold=rules.bonus_threshold)
        if rules.bonus_threshold
        else say(
            "B is 10 for events that began in 2025 or later. It was 12 from February 2023, 14 from "
            "2017, and 12 before that."
        ),
    ]


def _first_rating(rules: UsChessOptions) -> list[Message]:
    sentences = [
        say(
            "A newcomer starts from {points} × the age reached that year, between {lowest} and "
            "{highest}. With no age known, it is {highest}.",
            points=rules.start_per_year,
            lowest=min(YOUNGEST_AGE * rules.start_per_year, rules.start_rating),
            highest=rules.start_rating,
        )
    ]
    if rules.uses_standard_ratings:
        sentences.append(
            say(
                "If you have a standard rating, you start from that, and it counts as {games} "
                "games.",
                games=rules.borrowed_games,
            )
        )
    if rules.outside_ratings:
        sentences.append(
            say(
                "A FIDE rating, or else another federation's, replaces the start by age, and "
                "counts as {games} games.",
                games=rules.borrowed_games,
            )
        )
    return [
        *sentences,
        say(
            "With up to {games} earlier games, or if you won them all or lost them all, a special "
            "formula applies. It gives the rating at which you would expect just the score that "
            "you made, earlier games included, and at most {cap}. There a game expects "
            "½ + D ÷ 800, between 0 and 1.",
            games=rules.special_games,
            cap=rules.special_cap,
        ),
        say(
            "Your rating is provisional until you have {games} games.",
            games=rules.established_games,
        ),
    ]


def _floors(rules: UsChessOptions) -> list[Message]:
    sentences = []
    if rules.floor:
        sentences.append(say("No event leaves your rating under {floor}.", floor=rules.floor))
    if rules.floor and rules.earned_floors:
        sentences.append(
            say(
                "That floor rises by 4 for each win, 2 for each draw and 1 for each event of three "
                "games or more, up to {highest}.",
                highest=rules.floor + MOST_EARNED,
            )
        )
    if rules.earned_floors:
        sentences.append(
            say(
                "Your highest established rating earns a floor too: take off {gap}, and round down "
                "to a hundred. Such floors run from {lowest} to {highest}.",
                gap=rules.floor_gap,
                lowest=rules.lowest_earned_floor,
                highest=rules.highest_earned_floor,
            )
        )
    return sentences
