"""The Harkness system of US Chess, 1950 to 1960: the old rating plays no part."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.arithmetic import Numbers, divide_half_up, in_hundredths
from ratings.engine.classes import Classes
from ratings.engine.codes import HALVES, HUNDREDTHS, StepKind
from ratings.engine.columns import Period, Standings
from ratings.engine.first_and_last import give_ratings
from ratings.engine.lines import Lines
from ratings.engine.options import option
from ratings.engine.rule_set import RuleSet, Section
from ratings.engine.working import Steps, Working
from ratings.words import N_, say

CLASSES = Classes.read(
    "Grandmaster:2600,Senior master:2400,Master:2200,Expert:2000,A:1800,B:1600,C:0"
)

EVENT = StepKind(
    "harkness.event",
    N_(
        "The opponents average {total} ÷ {games} = {average}, and {points} out of {games} is "
        "{percent} %. That gives {average} + {worth} × ({percent} − 50), or {exact}."
    ),
    average=HUNDREDTHS,
    points=HALVES,
    percent=HUNDREDTHS,
    exact=HUNDREDTHS,
)
MEAN = StepKind(
    "harkness.mean",
    N_(
        "The period's tournaments, weighted by their games, give {weighted} ÷ {games} = {exact}. "
        "Rounded, with a half going up, that is {result}."
    ),
    exact=HUNDREDTHS,
)


@dataclass(frozen=True)
class Harkness(RuleSet):
    name = "harkness"
    title = N_("The Harkness system (US Chess, 1950 to 1960)")
    rates_whole_events = True

    classes: Classes = CLASSES
    points_per_percent: int = option(10, N_("Rating points for each per cent above 50"), (1, 40))

    def rate(self, before: Standings, period: Period) -> tuple[Standings, Working]:
        after, lines, steps = before.copy(), Lines(before.rating, period.games), Steps()
        lines.leave_out_unrated_opponents()
        played = lines.counted_games()
        after.games[:] += played
        players = np.flatnonzero(played)
        weighted, games = self._rate_events(lines, steps)[players], played[players]
        exact, result = in_hundredths(weighted / games), divide_half_up(weighted, games)
        steps.add(MEAN, players, weighted=weighted, games=games, exact=exact, result=result)
        give_ratings(after, players, result, steps)
        return after, Working(lines, steps, played)

    def expected_score(self, difference: Numbers) -> Numbers:
        return np.clip(0.5 + difference / (100 * self.points_per_percent), 0, 1)

    def _rate_events(self, lines: Lines, steps: Steps) -> Numbers:
        """Rate each event, and return each player's sum of games × result."""
        events = lines.by_player_and_event(np.flatnonzero(lines.counted))
        line, games = events.first_rows, events.sizes
        total, points = events.total(lines.opponent_rating), events.total(lines.score)
        weighted = total + 50 * self.points_per_percent * (points - games)
        steps.add(
            EVENT,
            lines.player[line],
            line=line,
            games=games,
            total=total,
            points=points,
            worth=self.points_per_percent,
            average=divide_half_up(100 * total, games),
            percent=divide_half_up(5000 * points, games),
            exact=in_hundredths(weighted / games),
        )
        return lines.total(weighted, line)

    def explain(self) -> list[Section]:
        sentences = [
            say("Only games against rated players count, at their ratings on the previous list."),
            say(
                "Half the points in a tournament earn your opponents' average. Each per cent more "
                "adds {points} points, and each per cent less takes {points} off.",
                points=self.points_per_percent,
            ),
            say(
                "Your new rating is the mean of the period's tournaments, weighted by their games "
                "and rounded once. Your old rating plays no part."
            ),
        ]
        return [(say("How your rating changes"), sentences), *super().explain()]
