"""The Dutch draughts federation's table of 2022, as we read it."""

from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from ratings.engine.arithmetic import FLOAT_SLACK, Numbers, in_hundredths, round_half_up
from ratings.engine.codes import HUNDREDTHS, SIGNED_HUNDREDTHS, TEN_THOUSANDTHS, Note, StepKind
from ratings.engine.columns import Flags, Ints, Period, Standings
from ratings.engine.first_and_last import give_ratings
from ratings.engine.kndb.common import Draughts, rate_with_k
from ratings.engine.options import GAMES, K_FACTOR, RATING, option
from ratings.engine.rule_set import RuleSet, Section
from ratings.engine.working import Steps, Working
from ratings.words import N_, Message, say

IN_PERFORMANCE = Note("kndb.in_performance", N_("Counts towards the performance."))
PERFORMANCE = StepKind(
    "kndb.performance",
    N_(
        "The opponents average {total} ÷ {games} = {average}. A score of {points} out of "
        "{possible} counts as {percent} %, which is worth {offset}. The performance is {exact}."
    ),
    average=HUNDREDTHS,
    percent=HUNDREDTHS,
    offset=SIGNED_HUNDREDTHS,
    exact=HUNDREDTHS,
)
AS_NEWCOMER = StepKind(
    "kndb.as_newcomer",
    N_("With no rating or under {needed} earlier games, the rating is that performance: {result}."),
)
AS_IMPROVER = StepKind(
    "kndb.as_improver",
    N_("{games} games and a performance {rise} from the rating: it becomes the rating, {result}."),
    label=N_("Rated again as a performance"),
    rise=SIGNED_HUNDREDTHS,
)
K_FROM_TABLE = StepKind(
    "kndb.k_from_table",
    N_(
        "Games before: {earlier}. Games now: {games}. Performance less rating: {rise}. So K is {k}."
    ),
    rise=SIGNED_HUNDREDTHS,
    k=TEN_THOUSANDTHS,
)


@dataclass(frozen=True)
class Kndb2022(Draughts):
    name = "kndb-2022"
    title = N_("Dutch draughts: the federation's table of 2022")
    recalculation_step = AS_IMPROVER

    newcomer_games: int = option(25, N_("Games after which a player is no newcomer"), GAMES)
    experienced_games: int = option(125, N_("Games that make a player experienced"), GAMES)
    leap_games: int = option(
        30, N_("Games in a period for the performance to be the rating"), GAMES
    )
    leap_rise: int = option(100, N_("Rise for the performance to be the rating"), RATING)
    active_games: int = option(10, N_("Games in a period for a higher K"), GAMES)
    k: Decimal = option(Decimal("7.5"), N_("Usual K"), K_FACTOR)
    rise: int = option(200, N_("Rise for a higher K"), RATING)
    k_rising: Decimal = option(Decimal(12), N_("K after that rise"), K_FACTOR)
    k_experienced: Decimal = option(Decimal(5), N_("Experienced: usual K"), K_FACTOR)
    small_rise: int = option(100, N_("Experienced: a small rise"), RATING)
    k_small_rise: Decimal = option(Decimal(10), N_("Experienced: K after a small rise"), K_FACTOR)
    large_rise: int = option(150, N_("Experienced: a large rise"), RATING)
    k_large_rise: Decimal = option(Decimal(11), N_("Experienced: K after a large rise"), K_FACTOR)
    absolute_rise: bool = option(False, N_("A fall counts like a rise"))
    lowest_percentage: int = option(8, N_("Lowest percentage in a performance"), (1, 50))
    highest_percentage: int = option(92, N_("Highest percentage in a performance"), (50, 99))

    def __post_init__(self) -> None:
        self.require_rising("newcomer_games", "experienced_games")
        self.require_rising("small_rise", "large_rise")

    def is_established(self, standings: Standings) -> Flags:
        return standings.rated_on(self.newcomer_games)

    def keeps_totals(self, standings: Standings) -> Flags:
        return ~self.is_established(standings)

    def credit_for(self, ratings: Ints) -> Numbers:
        return np.full_like(ratings, self.experienced_games)

    def without_recalculation(self) -> RuleSet:
        return replace(self, leap_games=GAMES[1])

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        after, working = self.count_games(before, period)
        lines, steps, played = working.lines, working.steps, after.games - before.games
        start, new = before.rating.astype(np.float64), self.keeps_totals(before)
        scores = self.score(lines, start)
        performance = self._compute_performance(
            np.where(new, after.games, played) * (played > 0),
            np.where(
                new, after.opponents_total, lines.total(lines.opponent_rating * lines.counted)
            ),
            np.where(new, after.half_points, scores.points),
            steps,
        )
        rise = performance - start
        k, leap = self._look_up_k(before.games, played, rise)
        everyone, result = np.arange(len(before)), round_half_up(performance)
        new, leap = new & (played > 0), leap & ~new
        by_k = (played > 0) & ~new & ~leap
        sums = {"games": played, "rise": np.floor(100 * rise + FLOAT_SLACK).astype(np.int64)}
        steps.add(AS_NEWCOMER, everyone, only=new, needed=self.newcomer_games, result=result)
        steps.add(AS_IMPROVER, everyone, only=leap, result=result, **sums)
        steps.add(
            K_FROM_TABLE, everyone, only=by_k, earlier=before.games, k=round_half_up(k, 4), **sums
        )
        lines.remark(lines.counted_of(new | leap), IN_PERFORMANCE)
        result[by_k] = rate_with_k(by_k, start, k, scores, working)
        give_ratings(after, everyone[played > 0], result[played > 0], steps)
        return after, working

    def _compute_performance(
        self, games: Numbers, total: Numbers, points: Numbers, steps: Steps
    ) -> Numbers:
        """Compute the performance (Rp) of everyone who has games."""
        average = total / np.maximum(games, 1)
        percent = 50 * points / np.maximum(games, 1)
        percent = percent.clip(self.lowest_percentage, self.highest_percentage)
        offset = self.difference_for(percent / 100)
        steps.add(
            PERFORMANCE,
            np.arange(len(games)),
            only=games > 0,
            total=total,
            games=games,
            points=points,
            possible=2 * games,
            average=round_half_up(average, 2),
            percent=round_half_up(percent, 2),
            offset=round_half_up(offset, 2),
            exact=in_hundredths(average + offset),
        )
        return average + offset

    def _look_up_k(self, earlier: Numbers, played: Numbers, rise: Numbers) -> tuple[Numbers, Flags]:
        """Return each player's K, and flag those whose performance becomes their rating."""
        rise = (np.abs(rise) if self.absolute_rise else rise) + FLOAT_SLACK
        experienced, active = earlier >= self.experienced_games, played >= self.active_games
        rows = [
            (~experienced & active & (rise >= self.rise), self.k_rising),
            (experienced & active & (rise >= self.large_rise), self.k_large_rise),
            (experienced & active & (rise >= self.small_rise), self.k_small_rise),
            (~experienced, self.k),
            (experienced, self.k_experienced),
        ]
        k = np.select([applies for applies, _ in rows], [float(k) for _, k in rows])
        return k, ~experienced & (played >= self.leap_games) & (rise >= self.leap_rise)

    def explain(self) -> list[Section]:
        performance = [
            say(
                "Your performance is your opponents' average, plus the difference that the same "
                "curve gives for your percentage. That is held between {low} and {high}.",
                low=self.lowest_percentage,
                high=self.highest_percentage,
            ),
            say(
                "If you begin a period with no rating or under {games} games, your new rating is "
                "your performance over all your games.",
                games=self.newcomer_games,
            ),
            say("Your rise is the distance between your performance and your rating, either way.")
            if self.absolute_rise
            else say("Your rise is your performance in the period less your rating."),
        ]
        return [
            (say("How your rating changes"), self.explain_change()),
            (say("Your performance"), performance),
            (say("Your K"), self._explain_k()),
            *super().explain(),
        ]

    def _explain_k(self) -> list[Message]:
        return [
            say(
                "Under {earlier} earlier games, K is {k}. With at least {games} games and a rise "
                "of {rise}, it is {k_rising}. With at least {leap_games} games and a rise of "
                "{leap_rise}, your performance becomes your rating instead.",
                earlier=self.experienced_games,
                k=self.k,
                games=self.active_games,
                rise=self.rise,
                k_rising=self.k_rising,
                leap_games=self.leap_games,
                leap_rise=self.leap_rise,
            ),
            say(
                "From {earlier} earlier games, K is {k}. With at least {games} games, it is "
                "{k_small} from a rise of {small}, and {k_large} from a rise of {large}.",
                earlier=self.experienced_games,
                k=self.k_experienced,
                games=self.active_games,
                k_small=self.k_small_rise,
                small=self.small_rise,
                k_large=self.k_large_rise,
                large=self.large_rise,
            ),
        ]
