"""Turns the texts of `Standings.state` into columns and back. Equal texts are handled once."""

from collections.abc import Callable
from functools import cache

import numpy as np

from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import Texts


def read_states(texts: Texts, read: Callable[[str], tuple[int, ...]]) -> Numbers:
    """Return a row for each figure that `read` gives. An empty text is added, for the guests."""
    places: dict[str, int] = {}
    rows = [places.setdefault(text, len(places)) for text in [*texts.tolist(), ""]]
    return np.array([read(text) for text in places], np.int64).T.take(rows, axis=1)


def write_states(write: Callable[..., str], *columns: Numbers) -> list[str]:
    return list(map(cache(write), *(column.tolist() for column in columns)))
