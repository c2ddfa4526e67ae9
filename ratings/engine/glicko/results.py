"""What a period's games say of each player, and how the sheets show them."""

import numpy as np

from ratings.engine.arithmetic import Numbers, round_half_up
from ratings.engine.columns import NO_RATING
from ratings.engine.glicko import formulas
from ratings.engine.glicko.estimates import Estimates, variance_of
from ratings.engine.glicko.options import GlickoOptions
from ratings.engine.lines import Lines, across
from ratings.engine.portable import exact_totals


def ratings_by_line(
    rules: GlickoOptions, lines: Lines, ratings: Numbers, rows: Numbers | slice = slice(None)
) -> Numbers:
    """Return these lines' own ratings. A guest has the report's, or else a newcomer's."""
    players = lines.player[rows]
    own, guests = np.append(ratings, 0).take(players), np.flatnonzero(players == lines.guest)
    given = lines.own_rating[rows][guests]
    own[guests] = np.where(given > NO_RATING, given, rules.start_rating)
    return own


class Results:
    """Each game set against the figures that both players had at the period's start."""

    def __init__(self, rules: GlickoOptions, lines: Lines, start: Estimates) -> None:
        self.lines, self.points_for_a_win = lines, 2 if rules.scoring == "draughts" else 1
        # Guests get two further rows: one for those with a rating, and one for those without.
        guests = variance_of(np.array([rules.guest_deviation, rules.start_deviation]))
        variance = np.append(start.variance, guests)
        opponent = across(lines.player + ((lines.player == lines.guest) & (lines.own_rating <= 0)))
        self.deviation = round_half_up(formulas.SCALE * np.sqrt(variance)).astype(np.int16)[
            opponent
        ]
        self.g = formulas.weight(variance).take(opponent)

        own = ratings_by_line(rules, lines, start.rating)
        difference = own - across(own)
        if rules.white_advantage:
            difference[0::2] += float(rules.white_advantage)
            difference[1::2] -= float(rules.white_advantage)
        self.expected = formulas.expected(difference, self.g)
        self.g *= lines.counted
        self.surprise = lines.score / 2 - self.expected
        self.information = exact_totals(
            lines, self.g * self.g * self.expected * (1 - self.expected)
        )
        self.surplus = exact_totals(lines, self.g * self.surprise)

        lines.own_rating = (own + 0.5).astype(np.int32)
        lines.opponent_rating = across(lines.own_rating)

    def show(self, new_variance: Numbers) -> None:
        """Show each game as K × (score − expected), where K = c φ'² g."""
        lines = self.lines
        hundred_k = lines.of_player(100 * formulas.SCALE * new_variance) * self.g
        lines.show(
            lines.counted,
            {"expected": 4, "k": 2, "change": 2},
            difference=lines.own_rating - lines.opponent_rating,
            expected=_whole(self.expected * (10_000 * self.points_for_a_win)),
            k=_whole(hundred_k / self.points_for_a_win),
            change=_whole(hundred_k * self.surprise),
            opponent_deviation=self.deviation,
        )


def _whole(values: Numbers) -> Numbers:
    return np.rint(values, out=values).astype(np.int32)
