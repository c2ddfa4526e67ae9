"""Glicko-2 as the paper has it: player by player, with the machine's own exp and log."""

from math import exp, floor, log, pi, sqrt

from ratings.engine.columns import GUEST
from tests.engine.plain.common import on_scale, rows_of

C = 173.7178


def rate(rules, before, period):
    return [
        (on_scale(floor(rating + 0.5)) if deviation else 0, games)
        for rating, deviation, _, games in figures(rules, before, period)
    ]


def figures(rules, before, period):
    """Everyone's unrounded rating, deviation, volatility and game count."""
    players, by_age = rows_of(before), rules.name == "glicko2-age"
    games = [list(games_of(row, period)) for row in range(len(players))]
    ages = [
        age and age - period.date.year + period.last_day.year for age in period.facts.age.tolist()
    ]
    youths = [youth_at(rules, age) if by_age else 0 for age in ages]
    start = [
        (old.rating + old.rating_fraction / 1e6, old.deviation / 1e6, old.volatility / 1e9)
        if old.rating
        else (
            rules.start_rating - (youth and youth * rules.young_start),
            rules.start_deviation,
            float(rules.start_volatility),
        )
        for old, youth in zip(players, youths, strict=True)
    ]
    if by_age:
        start = [
            towards_opponents(rules, own, [opponent(rules, game, start)[0] for game in mine])
            if mine and not old.rating
            else own
            for old, own, mine in zip(players, start, games, strict=True)
        ]

    results = []
    for old, (rating, deviation, volatility), mine, youth, age in zip(
        players, start, games, youths, ages, strict=True
    ):
        if not (old.rating or mine):
            results.append((0, 0, 0, old.games))
            continue
        days = (period.date - period.previous_date).days if old.rating else 0
        period_days = rules.period_days or (30 if period.continuous else 0)
        if youth:
            deviation = sqrt(deviation**2 + youth * rules.young_deviation**2 * days / 365.25)
        met = [(*opponent(rules, game, start), game["score"]) for game in mine]
        rating, deviation, volatility = update(
            rules, rating, deviation, volatility, met, days / period_days if period_days else 1
        )
        count = len({game["table"] or number for number, game in enumerate(mine)})
        if by_age and mine:
            rating += gain(
                rules, youth, age, old.last_played, [game["day"] for game in mine], count
            )
        results.append((rating, deviation, volatility, old.games + count))
    return results


def games_of(row, period):
    for game in rows_of(period.games):
        same = {"day": game.day, "table": game.table and (game.event, game.table)}
        if game.played and game.white == row:
            yield {
                "other": game.black,
                "brought": game.black_rating,
                "score": game.score / 2,
                "side": 1,
                **same,
            }
        if game.played and game.black == row:
            yield {
                "other": game.white,
                "brought": game.white_rating,
                "score": 1 - game.score / 2,
                "side": -1,
                **same,
            }


def opponent(rules, game, start):
    """The opponent's rating and deviation, and the player's advantage."""
    advantage = game["side"] * float(rules.white_advantage)
    if game["other"] != GUEST:
        return *start[game["other"]][:2], advantage
    if game["brought"]:
        return game["brought"], rules.guest_deviation, advantage
    return rules.start_rating, rules.start_deviation, advantage


def update(rules, rating, deviation, volatility, games, periods):
    phi, information, surplus = deviation / C, 0, 0
    for other, other_deviation, advantage, score in games:
        g = 1 / sqrt(1 + 3 * (other_deviation / C) ** 2 / pi**2)
        expected = 1 / (1 + exp(-g * (rating + advantage - other) / C))
        information += g**2 * expected * (1 - expected)
        surplus += g * (score - expected)
    if games and periods and rules.tau:
        grown = solve(
            phi, periods * volatility**2, 1 / information, surplus / information, float(rules.tau)
        )
        volatility = min(sqrt(grown / periods), 2)
    phi = min(sqrt(phi**2 + periods * volatility**2), (rules.highest_deviation or 2000) / C)
    phi = 1 / sqrt(1 / phi**2 + information)
    return rating + C * phi**2 * surplus, C * phi, volatility


def solve(phi, growth, v, delta, tau):
    def f(x):
        q = phi**2 + v + exp(x)
        return exp(x) * (delta**2 - q) / (2 * q**2) - (x - log(growth)) / tau**2

    a = log(growth)
    b = log(delta**2 - phi**2 - v) if delta**2 > phi**2 + v else a - tau
    f_a, f_b = f(a), f(b)
    while abs(b - a) > 1e-9 and f_b:
        c = a + (a - b) * f_a / (f_b - f_a)
        a, f_a = (b, f_b) if f(c) * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f(c)
    return exp(b)


def youth_at(rules, age):
    return age and min(max((rules.adult_age - age) / (rules.adult_age - rules.young_age), 0), 1)


def towards_opponents(rules, own, opponents):
    share = rules.opponents_share / 100
    return (1 - share) * own[0] + share * sum(opponents) / len(opponents), *own[1:]


def gain(rules, youth, age, last_played, days, games):
    points, a_year = youth * float(rules.young_game_gain) * games, youth * rules.young_gain
    if age >= rules.senior_age:
        a_year -= rules.senior_loss
    for day in sorted(days):
        if last_played:
            points += a_year * min(max(day - last_played, 0), rules.longest_break) / 365.25
        last_played = max(last_played, day)
    return points
