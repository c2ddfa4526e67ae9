"""What the Dutch draughts rules share: Rn = R0 + K (WP − NP), on the normal curve or a line."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ratings.engine.arithmetic import Numbers, in_hundredths, round_half_up
from ratings.engine.codes import HUNDREDTHS, TEN_THOUSANDTHS, StepKind
from ratings.engine.columns import Flags, Period, Standings
from ratings.engine.lines import Lines
from ratings.engine.options import option
from ratings.engine.rule_set import RuleSet
from ratings.engine.totals import CARRIED_IN_DRAUGHTS, add_to_totals, show_carried
from ratings.engine.working import Steps, Working
from ratings.words import N_, Message, say

SUM = StepKind(
    "kndb.sum",
    N_(
        "The new rating is {old} + {k} × ({points} − {expected}) = {exact}. Rounded, with a half "
        "going up, that is {result}."
    ),
    old=TEN_THOUSANDTHS,
    k=TEN_THOUSANDTHS,
    expected=TEN_THOUSANDTHS,
    exact=HUNDREDTHS,
)
SPREADS_IN_SCALE = 7


class Scores(NamedTuple):
    """Points made and expected: by line, and then by player."""

    expected_by_line: Numbers
    points: Numbers
    expected: Numbers


@dataclass(frozen=True)
class Draughts(RuleSet):
    calendar = "yearly"
    scoring = "draughts"

    curve: str = option(
        "normal",
        N_("Curve of the expected score"),
        choices={"normal": N_("Normal distribution"), "linear": N_("Straight line")},
    )
    normal_scale: int = option(2000, N_("Normal curve: seven times its σ"), (200, 10_000))
    linear_scale: int = option(800, N_("Straight line: its width in rating points"), (100, 4000))

    def expected_score(self, difference: Numbers) -> Numbers:
        if self.curve == "linear":
            return np.clip(0.5 + difference / self.linear_scale, 0, 1)
        from scipy.special import ndtr  # SciPy is slow to load, and most commands never need it.

        return ndtr(difference * (SPREADS_IN_SCALE / self.normal_scale))

    def difference_for(self, fraction: Numbers) -> Numbers:
        if self.curve == "linear":
            return self.linear_scale * (fraction - 0.5)
        from scipy.special import ndtri

        return ndtri(fraction) * (self.normal_scale / SPREADS_IN_SCALE)

    def count_games(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        """Return a copy of the standings with the period's games added to counts and totals."""
        after, lines, steps = before.copy(), Lines(before.rating, period.games), Steps()
        lines.leave_out_unrated_opponents()
        played, new = lines.counted_games(), self.keeps_totals(before)
        after.games[:] += played
        show_carried(before, np.flatnonzero(new & (played > 0)), steps, CARRIED_IN_DRAUGHTS)
        add_to_totals(after, lines, lines.counted_of(new))
        return after, Working(lines, steps, played)

    def score(self, lines: Lines, start: Numbers) -> Scores:
        expected = self.expected_score(lines.of_player(start) - lines.opponent_rating)
        expected *= 2 * lines.counted
        return Scores(expected, lines.total(lines.score * lines.counted), lines.total(expected))

    def explain_change(self) -> list[Message]:
        return [
            say("A win is 2 points and a draw 1. Only games against rated players count."),
            say(
                "Your rating changes by K × (your points − your expected points), on the ratings "
                "of the previous list. It is rounded once, and a half goes up."
            ),
            say(
                "In each game you expect 2 × (0.5 + D ÷ {scale}) points, held between 0 and 2. "
                "D is your rating less your opponent's.",
                scale=self.linear_scale,
            )
            if self.curve == "linear"
            else say(
                "In each game you expect twice the chance that the normal distribution gives for "
                "the rating difference, with σ = {scale} ÷ 7.",
                scale=self.normal_scale,
            ),
        ]


def rate_with_k(
    who: Flags, start: Numbers, k: Numbers, scores: Scores, working: Working
) -> Numbers:
    """Return these players' new ratings. The sheet shows four decimals; the sum uses all."""
    lines, players = working.lines, np.flatnonzero(who)
    old, points, expected = start[who], scores.points[who], scores.expected[who]
    exact = old + k[who] * (points - expected)
    result = round_half_up(exact)
    working.steps.add(
        SUM,
        players,
        old=round_half_up(old, 4),
        k=round_half_up(k[who], 4),
        points=points,
        expected=round_half_up(expected, 4),
        exact=in_hundredths(exact),
        result=result,
    )
    rated = lines.counted & lines.of_player(who)
    np.copyto(lines.own_rating, lines.of_player(round_half_up(start).astype(np.int32)), where=rated)
    lines.show(
        rated,
        {"expected": 4, "k": 4, "change": 4},
        difference=lines.own_rating - lines.opponent_rating,
        expected=round_half_up(scores.expected_by_line, 4),
        k=lines.of_player(round_half_up(k, 4).astype(np.int32)),
        change=round_half_up(lines.of_player(k) * (lines.score - scores.expected_by_line), 4),
    )
    return result
