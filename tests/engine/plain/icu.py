from datetime import date
from types import SimpleNamespace

from tests.engine.plain.common import rows_of
from tests.engine.plain.events import age_in, events_of, expected, rounded


class UnsettledError(Exception):
    pass


def rate(rules, before, period):
    members = [
        SimpleNamespace(rating=row.rating or None, games=row.games) for row in rows_of(before)
    ]
    for event in events_of(period):
        people = {who: entering(rules, who, members, event, period) for who in event.results}
        try:
            ratings = rate_event(rules, people, event.results)
        except UnsettledError:
            continue
        for who, rating in ratings.items():
            if not isinstance(who, tuple):
                members[who].rating = min(rounded(rating), 9999)
                members[who].games = people[who].games + len(event.results[who])
    floor = rules.floor if period.date >= date(2023, 9, 1) else rules.earlier_floor
    return [(0 if one.rating is None else max(one.rating, floor, 1), one.games) for one in members]


def entering(rules, who, members, event, period):
    if isinstance(who, tuple):
        return SimpleNamespace(rating=who[1], games=0, k=None, fixed=who[1] > 0)
    one = members[who]
    games = 0 if one.rating is None else one.games
    full = games >= rules.full_games
    k = k_of(one.rating, who, event.start, period) if full else None
    return SimpleNamespace(rating=one.rating or 0, games=games, k=k, fixed=full)


def k_of(rating, row, day, period):
    joined = date.fromordinal(max(period.facts.joined[row], 1))
    years = day.year - joined.year + (day.timetuple().tm_yday - joined.timetuple().tm_yday) / 366
    if rating >= 2100:
        return 16
    if age_in(day.year, row, period) < 21:
        return 40
    return 32 if years < 8 else 24


def rate_event(rules, people, results):
    fixed = {who: one.rating for who, one in people.items() if one.fixed}
    performances = settle(people, results, fixed, {})

    def change(who):
        one, values = people[who], performances | fixed
        return one.k * sum(score - expected(one.rating, values[by]) for by, score in results[who])

    full = sorted((who for who in people if people[who].k), key=lambda who: -people[who].rating)
    changes = {who: change(who) for who in full}
    bonuses = {
        who: rules.bonus and bonus(people[who], changes[who], len(results[who]), performances[who])
        for who in full
    }
    if any(bonuses.values()):
        fixed |= {who: fixed[who] + changes[who] + bonuses[who] for who in full if bonuses[who]}
        for who in full:
            changes[who] = change(who)
            if bonuses[who]:
                fixed[who] = people[who].rating + changes[who] + bonuses[who]
        performances = settle(people, results, fixed, performances)
    return performances | {who: people[who].rating + changes[who] + bonuses[who] for who in full}


def settle(people, results, fixed, performances):
    for _ in range(50):
        values, new = performances | fixed, {}
        for who, one in people.items():
            worth = [values[by] + 800 * (score - 0.5) for by, score in results[who] if by in values]
            earlier = 0 if one.fixed else one.games
            if worth:
                new[who] = (sum(worth) + earlier * one.rating) / (len(worth) + earlier)
        if all(round(abs(p - performances.get(who, 1e9)), 6) < 0.1 for who, p in new.items()):
            return new
        performances = new
    raise UnsettledError


def bonus(one, change, games, performance):
    if one.k < 32 or games < 5 or change <= 35 or max(one.rating, one.rating + change) >= 2100:
        return 0
    points = rounded(change - 20 - 3 * games)
    if one.k == 40:
        points = rounded(1.25 * points)
    for ceiling in (2100, performance):
        if one.rating + change + points >= ceiling:
            points = rounded(ceiling - one.rating - change)
    return max(points, 0)
