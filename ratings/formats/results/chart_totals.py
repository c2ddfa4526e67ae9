"""Check a chart's column of points against its results."""

from typing import NamedTuple

from ratings.formats.event import Event
from ratings.formats.parsing.fields import some_names
from ratings.words import say

SCALES = ((0, 0.5, 1), (0, 1, 2), (0, 1, 3), (1, 2, 3))
"""The points for a loss, a draw and a win. The first holds unless another fits far better."""


class Total(NamedTuple):
    stated: float | None
    scores: list[int]


def check_totals(event: Event, totals: list[Total]) -> None:
    """Warn of totals that differ from the results. `totals` has one for each entrant."""
    scale = min(SCALES, key=lambda each: len(_surpluses(totals, each)) * (1 + (each != SCALES[0])))
    surpluses = _surpluses(totals, scale)
    if surpluses and not any(total.stated for total in totals):
        event.warn(say("Every total is 0, so the points are taken from the results. Check them."))
        return
    win = scale[2] - scale[0]
    for game in event.pairings:
        winner, loser = game.white, game.black
        if game.white_score < game.black_score:
            winner, loser = loser, winner
        decisive = game.white_score != game.black_score
        if decisive and (surpluses.get(winner), surpluses.get(loser)) == (-win, win):
            del surpluses[winner], surpluses[loser]
            cause = say(
                "{winner} beats {loser}, but both totals point the other way. "
                "Check whether the result is reversed.",
                winner=event.entrants[winner].name,
                loser=event.entrants[loser].name,
            )
            event.warn(cause, game.line)
    if surpluses:
        cause = say(
            "Some totals differ from the results ({count} in all): {names}. The cause is often a "
            "bye or a withdrawal. Only the results are rated, so check those.",
            count=len(surpluses),
            names=some_names(event.entrants[index].name for index in surpluses),
        )
        event.warn(cause, event.entrants[min(surpluses)].line)


def _surpluses(totals: list[Total], scale: tuple[float, ...]) -> dict[int, float]:
    return {
        index: surplus
        for index, (stated, scores) in enumerate(totals)
        if stated is not None and (surplus := stated - sum(map(scale.__getitem__, scores)))
    }
