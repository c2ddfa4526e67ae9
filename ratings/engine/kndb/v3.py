"""A proposal for Dutch draughts, in which K shrinks with experience."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ratings.engine.arithmetic import FLOAT_SLACK, Numbers, round_half_up
from ratings.engine.codes import TEN_THOUSANDTHS, StepKind
from ratings.engine.columns import NO_RATING, Flags, Ints, Period, Standings
from ratings.engine.first_and_last import TOWARDS_FIRST, give_ratings
from ratings.engine.kndb.common import Draughts, Scores, rate_with_k
from ratings.engine.options import GAMES, K_FACTOR, option
from ratings.engine.rule_set import Section
from ratings.engine.working import Steps, Working
from ratings.words import N_, Message, say

NO_POINT = StepKind("kndb.no_point", N_("No point has been scored yet, so there is no rating yet."))
FROM_AVERAGE = StepKind(
    "kndb.from_average",
    N_("With no rating yet, the start is the opponents' average: {total} ÷ {games} = {average}."),
    average=TEN_THOUSANDTHS,
)
FROM_PERFORMANCE = StepKind(
    "kndb.from_performance",
    N_(
        "The performance is {total} ÷ {games} + {scale} × ({points} ÷ {possible} − 0.5), which "
        "rounds to {result}."
    ),
)
K_NEWCOMER = StepKind(
    "kndb.k_newcomer",
    N_("K follows from the games before and now: {weight} ÷ ({earlier} + {games}) = {k}."),
    k=TEN_THOUSANDTHS,
)
K_IMPROVER = StepKind(
    "kndb.k_improver",
    N_(
        "The score is over {margin} percentage points above expectation, "
        "so K is {weight} ÷ {games} = {k}."
    ),
    label=N_("Fast improver"),
    k=TEN_THOUSANDTHS,
)
K_SETTLING = StepKind(
    "kndb.k_settling",
    N_(
        "K follows from the games before and now: "
        "{weight} ÷ (√({earlier} × {games}) + {games}) = {k}."
    ),
    k=TEN_THOUSANDTHS,
)
K_LOWEST = StepKind(
    "kndb.k_lowest", N_("With this many games, K is at its lowest: {k}."), k=TEN_THOUSANDTHS
)


@dataclass(frozen=True)
class KndbV3(Draughts):
    name = "kndb-v3"
    title = N_("Dutch draughts: a proposal in which K shrinks with experience")

    first_rating: str = option(
        "average",
        N_("First rating"),
        choices={
            "average": N_("Rated from the opponents' average"),
            "performance": N_("The performance"),
        },
    )
    weight: int = option(400, N_("Number that is divided by games to give K"), (1, 2000))
    newcomer_games: int = option(10, N_("Most earlier games of a newcomer"), GAMES)
    settling_games: int = option(80, N_("Most earlier games before K is at its lowest"), GAMES)
    least_games: int = option(10, N_("Fewest games that a period counts as, for K"), GAMES)
    improver_games: int = option(10, N_("A fast improver has more games than"), GAMES)
    improver_margin: int = option(
        10, N_("Percentage points above expectation that a fast improver exceeds"), (0, 100)
    )
    k_lowest: Decimal = option(Decimal(5), N_("Lowest K"), K_FACTOR)

    def __post_init__(self) -> None:
        self.require_rising("newcomer_games", "settling_games")

    def keeps_totals(self, standings: Standings) -> Flags:
        return standings.rating == NO_RATING

    def credit_for(self, ratings: Ints) -> Numbers:
        return np.full_like(ratings, self.settling_games + 1)

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        after, working = self.count_games(before, period)
        lines, steps, played = working.lines, working.steps, after.games - before.games
        new = (before.rating == NO_RATING) & (played > 0)
        scored = new & (after.half_points > 0)
        steps.add(NO_POINT, np.flatnonzero(new & ~scored))
        start, by_k = before.rating.astype(np.float64), (played > 0) & ~new
        players = np.flatnonzero(scored)
        total, games = after.opponents_total[players], after.games[players]
        if self.first_rating == "performance":
            points, scale = after.half_points[players], self.linear_scale
            result = round_half_up(total / games + scale * (points / (2 * games) - 0.5))
            sums = {"total": total, "games": games, "points": points, "possible": 2 * games}
            steps.add(FROM_PERFORMANCE, players, scale=scale, result=result, **sums)
            give_ratings(after, players, result, steps)
        else:
            start[players] = average = total / games
            steps.add(
                FROM_AVERAGE, players, total=total, games=games, average=round_half_up(average, 4)
            )
            by_k |= scored
        lines.remark(lines.counted_of(new & ~by_k), TOWARDS_FIRST)

        scores = self.score(lines, start)
        k = np.zeros(len(before))
        k[by_k] = self._k(np.flatnonzero(by_k), before.games[by_k], played[by_k], scores, steps)
        give_ratings(
            after, np.flatnonzero(by_k), rate_with_k(by_k, start, k, scores, working), steps
        )
        return after, working

    def _k(
        self, players: Numbers, earlier: Numbers, played: Numbers, scores: Scores, steps: Steps
    ) -> Numbers:
        ahead = 50 * (scores.points[players] - scores.expected[players]) / played
        improving = (played > self.improver_games) & (ahead > self.improver_margin + FLOAT_SLACK)
        row = np.select([earlier <= self.newcomer_games, improving], [0, 1], 2)
        games = np.where(row == 2, np.maximum(played, self.least_games), played)
        imaginary_draws = np.choose(row, [earlier, 0, np.sqrt(earlier * games.astype(float))])
        k = self.weight / (imaginary_draws + games)
        lowest = (earlier > self.settling_games) | (k < float(self.k_lowest))
        k[lowest], row[lowest] = float(self.k_lowest), 3
        for number, kind in enumerate([K_NEWCOMER, K_IMPROVER, K_SETTLING, K_LOWEST]):
            steps.add(
                kind,
                players,
                only=row == number,
                k=round_half_up(k, 4),
                weight=self.weight,
                earlier=earlier,
                games=games,
                margin=self.improver_margin,
            )
        return k

    def explain(self) -> list[Section]:
        first = [
            say("You get a rating once you have scored a point against a rated player."),
            say(
                "It is the average of all your rated opponents so far, plus {scale} × (your share "
                "of the points − 0.5).",
                scale=self.linear_scale,
            )
            if self.first_rating == "performance"
            else say("Your games are then rated from the average of all your rated opponents."),
        ]
        return [
            (say("How your rating changes"), self.explain_change()),
            (say("Your K"), self._explain_k()),
            (say("Your first rating"), first),
            *super().explain(),
        ]

    def _explain_k(self) -> list[Message]:
        return [
            say("N0 is your number of games before the period, and N your number in it."),
            say(
                "With N0 up to {games}, K is {weight} ÷ (N0 + N).",
                games=self.newcomer_games,
                weight=self.weight,
            ),
            say(
                "With N0 up to {games}, K is {weight} ÷ (√(N0 × N) + N), where N counts as at "
                "least {least}. But if N is over {improver}, and you score over {margin} "
                "percentage points more than expected, K is {weight} ÷ N.",
                games=self.settling_games,
                weight=self.weight,
                least=self.least_games,
                improver=self.improver_games,
                margin=self.improver_margin,
            ),
            say("With more games K is {k}, and it is never less than that.", k=self.k_lowest),
        ]
