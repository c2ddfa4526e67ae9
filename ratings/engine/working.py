"""The working shows how ratings came about: a line for each game, a step for each rule applied."""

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
    leaves="rating",
)


class AppliedStep(NamedTuple):
    kind: StepKind
    players: Numbers
    figures: dict[str, Numbers]
    line: Numbers | None
    adjustment: Numbers | None


class Steps(list[AppliedStep]):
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
        """Record that a rule applied to these players, or to those that `only` selects.

        Each figure is one value, or one for each player. The columns are kept, not copied.
        `line` links the step to a tournament by one of its lines. `adjustment` links it by id.
        """
        if not len(chosen := players[only]):
            return
        columns = {name: np.broadcast_to(figures[name], players.shape)[only] for name in kind.units}
        line, adjustment = (None if ids is None else ids[only] for ids in (line, adjustment))
        self.append(AppliedStep(kind, chosen, columns, line, adjustment))

    def on_scale(self, players: Numbers, results: Numbers, line: Numbers | None = None) -> Numbers:
        """Clip results to valid ratings (0 would mean none), and add a step where that happens."""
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
