"""The order in which games count. It never depends on database ids or on when a report came."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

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


def counting_order(
    events: Sequence[EventHeading], event: Ints, day: Ints, round_: Ints, sequence: Ints
) -> Ints:
    """Sort the games' rows into counting order. `event` indexes `events`. Round 0 is unknown."""
    keys = [(heading.start, fold(heading.name), heading.end) for heading in events]
    places = {key: place for place, key in enumerate(sorted(set(keys)))}
    precedence = np.array([places[key] for key in keys], np.int32)
    return np.lexsort((sequence, round_, precedence[event], day)).astype(np.int32)
