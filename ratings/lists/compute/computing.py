"""Compute an edition's entries from its inputs. Nothing here touches the database."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ratings.engine.arithmetic import divide_half_up
from ratings.engine.columns import NO_RATING, TOO_LATE, Flags, Standings
from ratings.engine.packing import pack_sheets
from ratings.engine.period import Outcome, list_order, open_list, rate_period
from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.entries import NO_CHANGE, Entries, Places
from ratings.lists.compute.history import Snapshot
from ratings.lists.compute.inputs import Inputs


@dataclass(frozen=True)
class Computed:
    inputs: Inputs
    entries: Entries
    legend: dict[str, Any]
    touched: dict[str, list[int]]

    @cached_property
    def digest(self) -> str:
        return self.entries.digest()

    def snapshot(self) -> Snapshot:
        inputs = self.inputs
        return Snapshot(inputs.period.date, inputs.rules, inputs.players, self.entries.standings)

    def totals(self) -> dict[str, Any]:
        games = self.inputs.period.games
        too_late = games.white_k == TOO_LATE
        return entry_totals(self.entries.places, self.entries.standings, self.inputs.rules) | {
            "games": self._count_games(games.played & ~too_late),
            "too_late": self._count_games(games.played & too_late),
        }

    def _count_games(self, chosen: Flags) -> int:
        """Count the chosen games. A game of many players counts once."""
        games = self.inputs.period.games
        at_tables = chosen & (games.table > 0)
        tables = games.event[at_tables].astype(np.int64) << 32 | games.table[at_tables]
        return int((chosen & ~at_tables).sum()) + len(np.unique(tables))


def entry_totals(places: Places, standings: Standings, rules: RuleSet) -> dict[str, Any]:
    """Sum a list up. Classes come highest first, and then any that the rules do not have."""
    ranked = places.rank > 0
    listed = places.position > 0
    changes = places.change[listed & (places.change != NO_CHANGE)]
    classes = Counter(standings.rating_class[ranked].tolist())
    bands = rules.classes.names
    names = bands + sorted(set(classes) - {"", *bands})
    return {
        "members": int(listed.sum()),
        "rated": int((listed & (standings.rating != NO_RATING)).sum()),
        "ranked": int(ranked.sum()),
        "mean": _mean(standings.rating[ranked]),
        "compared": len(changes),
        "mean_change": _mean(changes),
        "classes": [[name, classes[name]] for name in names if name in classes],
    }


def rate(inputs: Inputs) -> Outcome:
    run = open_list if inputs.is_opening else rate_period
    return run(inputs.rules, inputs.before, inputs.period)


def compute(inputs: Inputs) -> Computed:
    outcome = rate(inputs)
    legend, sheets = pack_sheets(outcome, inputs.period.games, inputs.ids)
    order = list_order(outcome, inputs.period.facts)
    position = np.zeros(len(inputs.players), np.int32)
    position[order] = np.arange(1, len(order) + 1)
    old, new = inputs.before.rating, outcome.after.rating
    compared = (old != NO_RATING) & (new != NO_RATING) & (not inputs.is_opening)
    places = Places.build(
        len(position),
        player=inputs.players,
        club=inputs.clubs,
        position=position,
        rank=outcome.rank,
        change=np.where(compared, new - old, NO_CHANGE),
        period_games=outcome.period_games,
    )
    touched = {code: inputs.players[rows].tolist() for code, rows in outcome.touched().items()}
    return Computed(inputs, Entries(places, outcome.after, sheets), legend, touched)


def _mean(figures: Any) -> float | None:
    """Return the mean to one decimal, rounding half up."""
    if not len(figures):
        return None
    return int(divide_half_up(10 * figures.sum(dtype=np.int64), len(figures))) / 10
