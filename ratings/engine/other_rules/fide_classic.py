"""Elo as the textbooks give it: tournament by tournament, against the opponents' average."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ratings.engine import first_and_last
from ratings.engine.arithmetic import Groups, Numbers, divide_half_up
from ratings.engine.classes import ELO_CLASSES, Classes
from ratings.engine.codes import HALVES, HUNDREDTHS, SIGNED, SIGNED_HUNDREDTHS, StepKind
from ratings.engine.columns import NO_RATING, Flags, Ints, Period, Standings
from ratings.engine.lines import Lines
from ratings.engine.options import DIFFERENCE, GAMES, K_FACTOR, RATING, option
from ratings.engine.rule_set import RuleSet, Section
from ratings.engine.tables import difference_for, expectancy, percentage, show_elo_changes
from ratings.engine.totals import add_to_totals, show_carried
from ratings.engine.working import Figures, Steps, Working
from ratings.words import N_, Message, say

AGAINST_AVERAGE = StepKind(
    "classic.average",
    N_(
        "The opponents average {total} ÷ {games} = {average}, rounded. The difference counts as "
        "{difference}, so the expected score is {games} × {expectancy} = {expected}."
    ),
    difference=SIGNED,
    expectancy=HUNDREDTHS,
    expected=HUNDREDTHS,
)
TO_A_HALF = StepKind(
    "classic.to_a_half",
    N_("The expected score of {expected} is rounded to {rounded}."),
    expected=HUNDREDTHS,
    rounded=HUNDREDTHS,
)
EVENT = StepKind(
    "classic.event",
    N_("The change is {k} × ({points} − {expected}) = {change}."),
    points=HALVES,
    expected=HUNDREDTHS,
    change=SIGNED_HUNDREDTHS,
)
SUM = StepKind(
    "classic.sum",
    N_(
        "The changes add up to {change}, which takes {old} to {exact}. Rounded, with a half going "
        "up, that is {result}."
    ),
    change=SIGNED_HUNDREDTHS,
    exact=HUNDREDTHS,
)
FIRST_ABOVE = StepKind(
    "classic.first_above",
    N_(
        "A score of {points} out of {games} is at least half. The opponents' average, with {bonus} "
        "for each half point above 50 %, is {total} ÷ {games} + {halves} × {bonus} = {result}, "
        "rounded."
    ),
    points=HALVES,
    bonus=HUNDREDTHS,
)
FIRST_BELOW = StepKind(
    "classic.first_below",
    N_(
        "A score of {points} out of {games} counts as {percent} %, which is worth {offset}. With "
        "the opponents' average of {total} ÷ {games}, rounded, that makes {result}."
    ),
    points=HALVES,
    offset=SIGNED,
)


@dataclass(frozen=True)
class FideClassic(RuleSet):
    name = "fide-classic"
    title = N_("Elo as the textbooks give it")
    rates_whole_events = True
    asks_peak_rating = True

    classes: Classes = ELO_CLASSES
    inactive_months: int = 12

    expectancy: str = option(
        "average",
        N_("Expected score"),
        choices={"average": N_("Against the opponents' average"), "per_game": N_("Game by game")},
    )
    round_expected: str = option(
        "no",
        N_("Round a tournament's expected score"),
        choices={
            "no": N_("No"),
            "nearest": N_("To the nearest half"),
            "inward": N_("To a half, towards an even score"),
        },
    )
    cap: int = option(400, N_("Largest rating difference counted"), DIFFERENCE)
    k_newcomer: int = option(25, N_("K for a newcomer"), K_FACTOR)
    newcomer_games: int = option(30, N_("Games after which a player is no newcomer"), GAMES)
    k_top: int = option(10, N_("K at the top"), K_FACTOR)
    top_rating: int = option(2400, N_("Rating at which the top begins"), RATING)
    k: int = option(15, N_("K for everyone else"), K_FACTOR)
    first_games: int = option(9, N_("Games for a first rating"), GAMES)
    first_bonus: Decimal = option(
        Decimal("12.5"), N_("First rating: points for each half point above 50 %"), (0, 100)
    )
    floor: int = option(1200, N_("Withdraw a rating under"), RATING)

    @property
    def lowest_rating(self) -> int:
        return self.floor

    def keeps_totals(self, standings: Standings) -> Flags:
        return standings.rating == NO_RATING

    def credit_for(self, ratings: Ints) -> Numbers:
        return np.full_like(ratings, self.newcomer_games)

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        after, lines, steps = before.copy(), Lines(before.rating, period.games), Steps()
        lines.leave_out_unrated_opponents()
        played, rated = lines.counted_games(), before.rating > NO_RATING
        after.games[:] += played

        players = np.flatnonzero(rated & (played > 0))
        old = before.rating[players].astype(np.int64)
        change = self._rate_events(before, lines, steps)[players]
        exact = 100 * old + change
        result = divide_half_up(exact, 100)
        steps.add(SUM, players, old=old, change=change, exact=exact, result=result)
        after.rating[players] = steps.on_scale(players, result)
        first_and_last.withdraw_under(after, self.floor, steps)

        players, rows = np.flatnonzero(~rated & (played > 0)), lines.counted_of(~rated)
        show_carried(before, players, steps)
        lines.remark(rows, first_and_last.TOWARDS_FIRST)
        add_to_totals(after, lines, rows)
        self._rate_newcomers(after, players, steps)
        return after, Working(lines, steps, played)

    def _rate_events(self, before: Standings, lines: Lines, steps: Steps) -> Numbers:
        """Rate each event, and return each player's total change in hundredths."""
        k_of_player = np.where(before.rating >= self.top_rating, self.k_top, self.k)
        k_of_player[before.games < self.newcomer_games] = self.k_newcomer
        rated = lines.counted & lines.of_player(before.rating > NO_RATING)
        events = lines.by_player_and_event(np.flatnonzero(rated))
        line = events.first_rows
        players = lines.player[line]
        if self.expectancy == "per_game":
            show_elo_changes(lines, rated, lines.of_player(k_of_player.astype(np.int32)), self.cap)
            expected = events.total(lines.figures["expected"])
        else:
            expected = self._against_average(lines, events, steps)
        if self.round_expected != "no":
            lines.figures.pop("change", None)
            rounded = self._to_a_half(expected, events.sizes)
            steps.add(TO_A_HALF, players, line=line, expected=expected, rounded=rounded)
            expected = rounded
        k, points = k_of_player[players], events.total(lines.score)
        change = k * (50 * points - expected)
        steps.add(EVENT, players, line=line, k=k, points=points, expected=expected, change=change)
        return lines.total(change, line)

    def _against_average(self, lines: Lines, events: Groups, steps: Steps) -> Numbers:
        line, total, games = events.first_rows, events.total(lines.opponent_rating), events.sizes
        average = divide_half_up(total, games)
        difference = np.clip(lines.own_rating[line] - average, -self.cap, self.cap)
        each = expectancy(difference)
        expected = games * each
        steps.add(
            AGAINST_AVERAGE,
            lines.player[line],
            line=line,
            total=total,
            games=games,
            average=average,
            difference=difference,
            expectancy=each,
            expected=expected,
        )
        return expected

    def _to_a_half(self, expected: Numbers, games: Numbers) -> Numbers:
        if self.round_expected == "nearest":
            return 50 * divide_half_up(expected, 50)
        above_even = expected - 50 * games
        return 50 * (games + np.sign(above_even) * (np.abs(above_even) // 50))

    def _rate_newcomers(self, after: Standings, players: Numbers, steps: Steps) -> None:
        players = first_and_last.with_enough_games(after, players, self.first_games, steps)
        games, total, points = (
            column[players].astype(np.int64)
            for column in (after.games, after.opponents_total, after.half_points)
        )
        halves, bonus = points - games, int(100 * self.first_bonus)
        percent = percentage(points, games)
        offset = difference_for(percent)
        added = np.where(halves >= 0, halves * bonus, 100 * offset)
        result = divide_half_up(100 * total + games * added, 100 * games)
        sums: Figures = {"games": games, "total": total, "points": points, "result": result}
        steps.add(FIRST_ABOVE, players, only=halves >= 0, halves=halves, bonus=bonus, **sums)
        steps.add(FIRST_BELOW, players, only=halves < 0, percent=percent, offset=offset, **sums)
        first_and_last.give_first_ratings(after, players, result, self.floor, steps)

    def explain(self) -> list[Section]:
        first = say(
            "A first rating takes {games} games against rated players. It is their average, plus "
            "{bonus} for each half point above 50 %. Below 50 %, Elo's table gives the difference.",
            games=self.first_games,
            bonus=self.first_bonus,
        )
        return [
            (say("How your rating changes"), self._explain_change()),
            (say("Your first rating"), [first, first_and_last.explain_withdrawal(self.floor)]),
            *super().explain(),
        ]

    def _explain_change(self) -> list[Message]:
        rounding = {
            "no": say("The expected score is not rounded."),
            "nearest": say("The expected score is rounded to the nearest half."),
            "inward": say("The expected score is rounded to a half, towards an even score."),
        }
        return [
            say(
                "Each tournament changes your rating by K × (your score − your expected score), "
                "on the ratings of the previous list. Only games against rated players count."
            ),
            say("Elo's table gives the expected score game by game.")
            if self.expectancy == "per_game"
            else say("Elo's table gives the expected score against your opponents' average."),
            say("A difference over {cap} counts as {cap}.", cap=self.cap),
            rounding[self.round_expected],
            say(
                "K is {k_newcomer} until you have {games} games. After that it is {k_top} from a "
                "rating of {top}, and {k} below it.",
                k_newcomer=self.k_newcomer,
                games=self.newcomer_games,
                k_top=self.k_top,
                top=self.top_rating,
                k=self.k,
            ),
            say("The period's changes are added up and rounded once. A half goes up."),
        ]
