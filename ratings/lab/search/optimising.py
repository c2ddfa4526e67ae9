"""Minimise a loss over some of a rule set's options, within a number of trials."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.options import COMMON, OptionInfo, describe_options, options_of
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.words import Refusal, say

MOST_OPTIONS = 12
MOST_SECONDS = 300
"""Of processor time. The number of trials normally ends a search well before this."""
FIRST_STEP, LAST_STEP = 0.4, 0.02
"""On a `_Dial`: about 50 % and 2 % of an option's value."""
NEGLIGIBLE = 1e-5
"""An option stays as it was unless moving it lowers the loss by this much."""
SCANNED = 5


class Found(NamedTuple):
    rules: RuleSet
    trials: int
    ran_out: bool
    """The trials or the time ended before the search had settled."""


def movable_options(rules: RuleSet) -> list[OptionInfo]:
    """Return the numbers, tick boxes and choices that can change a rating."""
    return [
        info
        for info in describe_options(rules)
        if info.kind in ("integer", "decimal", "boolean", "choice")
        and info.key not in (*COMMON, "scoring")
    ]


def options_to_move(rules: RuleSet, keys: Sequence[str]) -> list[OptionInfo]:
    """Return these options in the rule set's order, or refuse them."""
    known = {info.key: info for info in movable_options(rules)}
    if unknown := [key for key in keys if key not in known]:
        raise Refusal(
            say(
                "The search cannot move “{key}”. Choose from: {valid}.",
                key=unknown[0],
                valid=", ".join(known),
            )
        )
    if not 1 <= len(set(keys)) <= MOST_OPTIONS:
        raise Refusal(say("Choose from 1 to {most} options.", most=MOST_OPTIONS))
    return [info for key, info in known.items() if key in keys]


def minimise(
    loss: Callable[[RuleSet], float],
    rules: RuleSet,
    options: Sequence[OptionInfo],
    most_trials: int,
) -> Found:
    """Try each switch, tune the numbers together, and then undo the changes that do not help."""
    trials, ran_out = _Trials(loss, rules, most_trials - len(options)), True
    dials = [_Dial(info) for info in options if info.bounds]
    with suppress(_RanOutError):
        trials.attempt({})
        for info in options:
            for value in _values_to_scan(info):
                trials.attempt({info.key: value})
        gain = _tune(trials, dials) if dials else 0
        ran_out = False
        # Rounding makes the loss a staircase, on which the optimiser can settle too soon.
        while gain > NEGLIGIBLE:
            gain = _tune(trials, dials)
    trials.most = most_trials
    with suppress(_RanOutError):
        for info in options:
            trials.attempt({info.key: info.value}, allowance=NEGLIGIBLE)
    return Found(trials.best, len(trials.losses), ran_out)


class _RanOutError(Exception):
    pass


@dataclass
class _Trials:
    loss: Callable[[RuleSet], float]
    best: RuleSet
    most: int
    losses: dict[RuleSet, float] = field(default_factory=dict)
    began: float = field(default_factory=time.thread_time)

    def attempt(self, changes: Mapping[str, object], allowance: float = 0) -> float:
        """Return the loss of the best rules with these changes, and keep them if it is lower."""
        try:
            rules = make_rules(self.best.name, options_of(self.best) | dict(changes))
        except Refusal:
            # The options contradict each other. A finite loss keeps the optimiser's model sound.
            return max(self.losses.values()) + NEGLIGIBLE
        if rules not in self.losses:
            late = time.thread_time() - self.began > MOST_SECONDS
            if self.losses and (late or len(self.losses) >= self.most):
                raise _RanOutError
            self.losses[rules] = self.loss(rules)
        if self.losses[rules] < self.losses[self.best] + allowance:
            self.best = rules
        return self.losses[rules]


class _Dial:
    """A number on a scale that is logarithmic away from 0, so that one step suits any option."""

    def __init__(self, info: OptionInfo) -> None:
        low, high = info.bounds or (0, 0)
        self.key, self._decimals = info.key, 0 if info.kind == "integer" else 2
        self._unit = max(abs(float(info.value)) / 2 or (high - low) / 40, 3 * 10**-self._decimals)
        self.ends = (self.position(low), self.position(high))

    def position(self, value: float | str) -> float:
        return float(np.arcsinh(float(value) / self._unit))

    def value(self, position: float) -> str:
        number = round(float(self._unit * np.sinh(np.clip(position, *self.ends))), self._decimals)
        return f"{number + 0:.{self._decimals}f}"


def _values_to_scan(info: OptionInfo) -> list[object]:
    """Return a switch's values. A number at 0 is often off, and needs more than a small step."""
    if not info.bounds:
        return [value for value, _ in info.choices] or [True, False]
    dial = _Dial(info)
    return (
        [] if float(info.value) else [*map(dial.value, np.linspace(*dial.ends, SCANNED + 2)[1:-1])]
    )


def _tune(trials: _Trials, dials: Sequence[_Dial]) -> float:
    """Run the optimiser from the best rules so far, and return by how much their loss fell."""
    from scipy.optimize import minimize

    def loss(positions: Numbers) -> float:
        return trials.attempt({d.key: d.value(at) for d, at in zip(dials, positions, strict=True)})

    values, before = options_of(trials.best), trials.losses[trials.best]
    minimize(
        loss,
        np.array([dial.position(values[dial.key]) for dial in dials]),
        method="COBYQA",
        bounds=[dial.ends for dial in dials],
        options={
            "initial_tr_radius": FIRST_STEP,
            "final_tr_radius": LAST_STEP,
            "maxfev": 3 * trials.most,
        },
    )
    return before - trials.losses[trials.best]
