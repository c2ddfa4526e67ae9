"""Rounding and grouping on whole columns."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]
"""A column of any numeric type."""

FLOAT_SLACK = 1e-9
"""Added before rounding, so that floating-point error cannot make an exact half round down."""


def divide_half_up(numerator: Numbers, denominator: Numbers | int) -> Numbers:
    """Divide and round to a whole number. A half goes up, so -2.5 becomes -2."""
    return (2 * numerator.astype(np.int64) + denominator) // (2 * denominator)


def divide_half_away(numerator: Numbers, denominator: int) -> Numbers:
    return np.sign(numerator) * divide_half_up(np.abs(numerator), denominator)


def round_half_up(values: Numbers, decimals: int = 0) -> Numbers:
    """Round to integers in units of the last decimal: 1.235 with 2 decimals gives 124."""
    return np.floor(values * 10**decimals + (0.5 + FLOAT_SLACK)).astype(np.int64)


def in_hundredths(values: Numbers) -> Numbers:
    """Round to hundredths for a sheet. 7.496 gives 749, since 7.50 would seem to round to 8."""
    return np.minimum(round_half_up(values, 2), 100 * round_half_up(values) + 49)


class Groups(NamedTuple):
    """Row numbers grouped by a sort key. Group i is `rows[starts[i]:][:sizes[i]]`, ascending."""

    rows: Numbers
    starts: Numbers
    sizes: Numbers
    keys: Numbers

    @property
    def first_rows(self) -> Numbers:
        return self.rows[self.starts]

    def positions(self) -> Numbers:
        """Return each row's index within its group."""
        return np.arange(len(self.rows)) - self.repeat(self.starts)

    def repeat(self, per_group: Numbers) -> Numbers:
        return np.repeat(per_group, self.sizes)

    def total(self, column: Numbers) -> Numbers:
        return np.add.reduceat(column.take(self.rows), self.starts, dtype=np.int64)

    def rows_of(self, groups: Numbers) -> Numbers:
        sizes = self.sizes[groups]
        shifts = self.starts[groups] - (np.cumsum(sizes) - sizes)
        return self.rows[np.arange(sizes.sum()) + np.repeat(shifts, sizes)]


def group_by(keys: Numbers, rows: Numbers | None = None) -> Groups:
    """Group rising row numbers (by default 0, 1, 2 ...) by their keys, which are not negative."""
    if rows is None:
        rows = np.arange(len(keys))
    if not len(rows):
        return Groups(rows, rows, rows, rows)
    row_bits = int(rows[-1]).bit_length()
    if int(keys.max()).bit_length() + row_bits < 64:
        # Sorting key and row as one number is several times faster than a stable argsort.
        packed = np.left_shift(keys, row_bits, dtype=np.int64)
        packed |= rows
        packed.sort()
        rows = packed & ((1 << row_bits) - 1)
        keys = np.right_shift(packed, row_bits, out=packed)
    else:
        order = np.argsort(keys, kind="stable")
        keys, rows = keys[order], rows[order]
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    return Groups(rows, starts, np.diff(starts, append=len(rows)), keys[starts])
