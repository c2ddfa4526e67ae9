from decimal import Decimal

from tests.engine.plain.common import on_scale, played_by, rows_of


def rate(rules, before, period):
    ratings = [rating and max(rating, rules.floor) for rating in before.rating.tolist()]
    counts = before.games.tolist()
    for day in sorted({game.day for game in rows_of(period.games)}):
        frozen = [rating or rules.start_rating for rating in ratings]
        for row, own in enumerate(frozen):
            games = [game for game in played_by(row, frozen, period.games) if game.day == day]
            if not games:
                continue
            is_new = rules.k_newcomer and counts[row] < rules.newcomer_games
            k = rules.k_newcomer if is_new else rules.k
            exact = own + sum(
                k * (Decimal(float(game.score)) - expected(own, game.rating or rules.start_rating))
                for game in games
            )
            ratings[row] = on_scale(max(int(round(exact, 18) + Decimal("0.5")), rules.floor))
            counts[row] += len({(game.event, game.table or -1 - n) for n, game in enumerate(games)})
    return list(zip(ratings, counts, strict=True))


def expected(own, other):
    return 1 / (1 + 10 ** (Decimal(other - own) / 400))
