"""Search for the option changes that would reproduce another system's figures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from ratings.engine.columns import Flags
from ratings.engine.options import describe_options, options_of
from ratings.engine.registry import make_rules, rule_set_names
from ratings.engine.rule_set import RuleSet
from ratings.lab.replaying import Candidate
from ratings.words import Refusal

MOST_COMBINATIONS = 64


class Switch(NamedTuple):
    key: str
    value: str

    def __str__(self) -> str:
        return f"{self.key}={self.value}"


Trial = tuple[Switch, ...]
Agreement = Callable[[Sequence[Trial]], list[Flags]]
"""For each trial, the players whose figures it gets right."""


def siblings(rules: RuleSet) -> dict[str, Trial]:
    """Return the presets that have the same options, each with the switches that lead to it."""
    ours = {info.key: info.text for info in describe_options(rules)}
    presets = [each for each in map(make_rules, rule_set_names()) if _keys(each) == _keys(rules)]
    ways = {
        preset.name: tuple(
            Switch(info.key, info.text)
            for info in describe_options(preset)
            if info.text != ours[info.key]
        )
        for preset in presets
    }
    return {name: switches for name, switches in ways.items() if switches}


def switches_of(rules: RuleSet) -> list[Switch]:
    """Return the switches to try: the sibling presets' values, and each other choice."""
    switches = [switch for trial in siblings(rules).values() for switch in trial]
    for info in describe_options(rules):
        values = ["yes", "no"] if info.kind == "boolean" else [value for value, _ in info.choices]
        switches += [Switch(info.key, value) for value in values if value != info.text]
    return list(dict.fromkeys(switches))


def switched(like: RuleSet, trial: Trial) -> Candidate:
    """Return a candidate that applies the trial wherever a date's rules accept it."""

    def candidate(own: RuleSet) -> RuleSet:
        if _keys(own) != _keys(like):
            return own
        try:
            return make_rules(own.name, options_of(own) | dict(trial))
        except Refusal:
            return own

    return candidate


def try_switches(rules: RuleSet, agrees: Flags, agreement: Agreement) -> dict[Trial, Flags]:
    """Try each switch and each sibling, then combinations if some players still differ."""
    first = list(
        dict.fromkeys([*((each,) for each in switches_of(rules)), *siblings(rules).values()])
    )
    tried = dict(zip(first, agreement(first), strict=True))
    alone = [right for trial, right in tried.items() if len(trial) == 1]
    if not np.any([agrees, *alone], axis=0).all():
        several = islice(_combinations(switches_of(rules)), MOST_COMBINATIONS)
        further = [trial for trial in several if trial not in tried]
        tried |= zip(further, agreement(further), strict=True)
    return tried


def explanations(tried: Mapping[Trial, Flags], player: int) -> list[Trial]:
    """Return the smallest trials that get this player right. Any one of them will do."""
    right = [trial for trial, players in tried.items() if players[player]]
    fewest = min(map(len, right), default=0)
    return [trial for trial in right if len(trial) == fewest]


def _combinations(switches: Sequence[Switch]) -> Iterator[Trial]:
    for size in range(2, len(switches) + 1):
        yield from (trial for trial in combinations(switches, size) if len(dict(trial)) == size)


def _keys(rules: RuleSet) -> set[str]:
    return {each.name for each in fields(rules)}
