"""The rows of a long edition that pass some filters, in any order, read from its index."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratings.lists.models import Edition
from ratings.published.index.columns import Column, new_columns, stored_columns

Test = Callable[[Any], bool]
INDEXED_ORDERS = ("name", "change")
"""Those that have a column. The list's own order needs none."""


class Selection:
    def __init__(self, edition: Edition, tests: Mapping[str, Test]) -> None:
        """`tests` has, by filter, which values of its column pass."""
        self.edition, self.tests = edition, tests
        self._columns: dict[str, Column] = {}

    def build_if_missing(self, order: str | None) -> None:
        if not self._load(order):
            self._columns = new_columns(self.edition)

    def positions(self, order: str | None, reverse: bool) -> NDArray[Any] | None:
        """Return the positions in that order or the list's own, or None without an index."""
        if not self._load(order):
            return None
        if order is None:
            rows = np.flatnonzero(self._passing())
        else:
            rows = self._columns[order].numbers
            rows = rows[self._passing().take(rows)] if self.tests else rows
        return (rows[::-1] if reverse else rows).astype(np.int32) + 1

    def ranks_within(self, ranks: Iterable[int | None]) -> dict[int | None, int] | None:
        """Map ranks on the whole list to ranks among these rows, or return None without an index.

        A rank is the position of the first who has it, and all above that have a better one.
        """
        if not self._load(None):
            return None
        wanted = np.array(sorted({*filter(None, ranks)}), np.int32)
        ahead = np.searchsorted(np.flatnonzero(self._passing()), wanted - 1)
        return dict(zip(wanted.tolist(), (ahead + 1).tolist(), strict=True))

    def _load(self, order: str | None) -> bool:
        needed = {*self.tests, order} if order else {*self.tests}
        if not needed <= self._columns.keys():
            self._columns = stored_columns(self.edition, needed)
        return needed <= self._columns.keys()

    def _passing(self) -> NDArray[np.bool_]:
        flags = []
        for name, test in self.tests.items():
            numbers, values = self._columns[name]
            flags.append(np.array([*map(test, values), False]).take(numbers))
        return np.logical_and.reduce(flags)
