from tests.engine.plain.common import by_event, half_up, on_scale, played_by, rows_of

# The last difference of each row; then what a win gains the higher rated, and what a draw and a
# win gain the lower rated.
TABLE = [
    (21, 8, 0, 8),
    (65, 7, 1, 9),
    (111, 6, 2, 10),
    (162, 5, 3, 11),
    (220, 4, 4, 12),
    (291, 3, 5, 13),
    (392, 2, 6, 14),
    (594, 1, 7, 15),
    (10_000, 0, 8, 16),
]


def gain(rules, own, other, score):
    if rules.method == "formula":
        return 16 * (score - 1 / (1 + 10 ** ((other - own) / 400)))
    if own > other:
        return -gain(rules, other, own, 1 - score)
    _, higher_wins, draw, lower_wins = next(row for row in TABLE if other - own <= row[0])
    return lower_wins if score == 1 else draw if score else -higher_wins


def rate(rules, before, period):
    ratings, counts = before.rating.tolist(), before.games.tolist()
    for event in by_event(rows_of(period.games)):
        frozen = [rating or 1600 for rating in ratings]
        for row, own in enumerate(frozen):
            games = [g for g in played_by(row, frozen, period.games) if g.event == event[0].event]
            if games:
                change = sum(gain(rules, own, game.rating or 1600, game.score) for game in games)
                ratings[row] = on_scale(own + half_up(round(change, 10)))
                counts[row] += len({game.table or -1 - n for n, game in enumerate(games)})
    return list(zip(ratings, counts, strict=True))
