"""The working behind a list: the lines of its games, and each rule that fired."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ratings.engine.arithmetic import Numbers
from ratings.engine.codes import StepKind
from ratings.engine.columns import HIGHEST_COMPUTED_RATING
from ratings.engine.lines import Lines
from ratings.words import N_

Figures = dict[str, Any]
"""Figures that several steps share."""

OFF_THE_SCALE = StepKind(
    "off_the_scale",
    N_("{result} is off the rating scale, so the rating is {rating}."),
    label=N_("Off the rating scale"),
)


class Fired(NamedTuple):
    kind: StepKind
    players: Numbers
    figures: dict[str, Numbers]
    line: Numbers | None
    adjustment: Numbers | None


class Steps(list[Fired]):
    """A sheet shows its steps in the order in which they were added."""

    def add(
        self,
        kind: StepKind,
        players: Numbers,
        /,
        *,
        only: Numbers | slice = slice(None),
        line: Numbers | None = None,
        adjustment: Numbers | None = None,
        **figures: ArrayLike,
    ) -> None:
        """The rule fired for these players, or for those that `only` picks from them.

        Each figure is one value, or one for each player. The columns are kept, not copied.
        `line` is a line of the tournament that the step is about.
        """
        if not len(chosen := players[only]):
            return
        columns = {name: np.broadcast_to(figures[name], players.shape)[only] for name in kind.units}
        line, adjustment = (None if ids is None else ids[only] for ids in (line, adjustment))
        self.append(Fired(kind, chosen, columns, line, adjustment))

    def on_scale(self, players: Numbers, results: Numbers, line: Numbers | None = None) -> Numbers:
        """The results as ratings: none may be so low that it reads as no rating."""
        ratings = np.clip(results, 1, HIGHEST_COMPUTED_RATING)
        self.add(
            OFF_THE_SCALE,
            players,
            only=ratings != results,
            line=line,
            result=results,
            rating=ratings,
        )
        return ratings


@dataclass(frozen=True)
class Working:
    lines: Lines
    steps: Steps = field(default_factory=Steps)
    played: Numbers | None = None
    """Each player's rated games in the period. By default, their lines that count."""
