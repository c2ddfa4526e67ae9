"""The rules of `icu` for the public, with the figures of the list's own options."""

from ratings.engine.icu.options import MOST_SWEEPS, IcuOptions
from ratings.engine.rule_set import Section
from ratings.words import Message, say


def explain(rules: IcuOptions) -> list[Section]:
    return [
        (say("Which games count"), rules.explain_events()),
        (say("How your rating changes"), _change(rules)),
        *[(say("Bonus"), _bonus(rules))] * rules.bonus,
        (say("Your first rating"), _first_rating(rules)),
    ]


def _change(rules: IcuOptions) -> list[Message]:
    sentences = [
        say(
            "An event changes your rating by K × (your score − your expected score). In each game "
            "you expect 1 ÷ (1 + 10^(−D ÷ 400)), where D is your rating less your opponent's."
        ),
        say(
            "K is {k_top} from a rating of {top}. Otherwise it is {k_junior} until the year in "
            "which you turn {age}, then {k_new_member} in your first {years} years as a member, "
            "and then {k}. The event's first day decides, and unknown dates count as long ago.",
            k_top=rules.k_top,
            top=rules.top_rating,
            k_junior=rules.k_junior,
            age=rules.adult_age,
            k_new_member=rules.k_new_member,
            years=rules.new_member_years,
            k=rules.k,
        ),
        say("Your rating is rounded once for each event, with a half going up."),
    ]
    if rules.floor:
        sentences.append(
            say(
                "A list shows no rating under {floor}. If yours is lower, your next event is still "
                "rated from the lower one.",
                floor=rules.floor,
            )
        )
    if rules.earlier_floor not in (0, rules.floor):
        sentences.append(
            say("Lists before September 2023 show at least {floor}.", floor=rules.earlier_floor)
        )
    return sentences


def _bonus(rules: IcuOptions) -> list[Message]:
    return [
        say(
            "With the K of a junior or a new member, you can earn a bonus: in an event of five "
            "games or more, with a gain of over 35 that leaves you under {top}.",
            top=rules.top_rating,
        ),
        say(
            "The bonus is your gain − 20 − 3 × your games, rounded. A junior gets 1.25 times that. "
            "It cannot lift you past {top}, or past your performance in the event.",
            top=rules.top_rating,
        ),
        say(
            "If anyone earns a bonus, the changes are worked out again, from the highest rating "
            "down. Players with a bonus then count at their new rating, so losing to them costs "
            "less."
        ),
    ]


def _first_rating(rules: IcuOptions) -> list[Message]:
    return [
        say(
            "Until you have {games} games your rating is provisional, and after that it is full. A "
            "provisional rating is your performance: the average of your opponents' ratings, with "
            "400 added for a win and 400 taken off for a loss. Your earlier games count at your "
            "old rating.",
            games=rules.full_games,
        ),
        say(
            "Opponents without a full rating count at their own performance. So all performances "
            "are worked out again and again, until none moves by 0.1. An event that needs more "
            "than {sweeps} rounds of this is not rated.",
            sweeps=MOST_SWEEPS,
        ),
        say(
            "Your games count only if a chain of games in the event leads from you to a player "
            "with a full rating, or to a guest with a rating."
        ),
    ]
