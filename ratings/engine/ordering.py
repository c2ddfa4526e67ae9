"""The order in which games count. It never depends on database ids or on when a report came."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from ratings.engine.arithmetic import group_by
from ratings.engine.columns import Ints
from ratings.names.folding import fold


class EventHeading(NamedTuple):
    name: str
    start: date
    end: date


def event_numbers(events: Sequence[EventHeading]) -> Ints:
    """Number the events for `Games.event`: by end date, start date and name."""
    keys = [(event.end, event.start, fold(event.name)) for event in events]
    numbers = np.empty(len(events), np.int32)
    numbers[sorted(range(len(events)), key=keys.__getitem__)] = np.arange(len(events))
    return numbers


def event_turns(events: Sequence[EventHeading], event: Ints, games: Sequence[Ints]) -> Ints:
    """Number the events from 1 for `Games.turn`. `event` and `games` are columns of the games."""
    keys = [(each.end, each.start, fold(each.name)) for each in events]
    sharing, by_event = Counter(keys), group_by(event)
    played = {
        number: np.column_stack([each[by_event.rows[start:][:size]] for each in games]).tolist()
        for number, start, size in zip(by_event.keys, by_event.starts, by_event.sizes, strict=True)
        if sharing[keys[number]] > 1
    }
    order = sorted(range(len(events)), key=lambda each: (keys[each], sorted(played.get(each, []))))
    return np.argsort(order).astype(np.int32) + 1


def counting_order(
    events: Sequence[EventHeading], event: Ints, day: Ints, round_: Ints, sequence: Ints
) -> Ints:
    """Sort the games' rows into counting order. `event` indexes `events`. Round 0 is unknown."""
    keys = [(heading.start, fold(heading.name), heading.end) for heading in events]
    places = {key: place for place, key in enumerate(sorted(set(keys)))}
    precedence = np.array([places[key] for key in keys], np.int32)
    return np.lexsort((sequence, round_, precedence[event], day)).astype(np.int32)
