"""Whether a file is the whole tournament so far or a part, where its sender did not say."""

from collections.abc import Collection

from ratings.reports.comparing.rows import Row


def seems_a_part(new: Collection[Row], earlier: Collection[Row]) -> bool:
    """Tell whether the file lacks a whole round or day, or most of the earlier games.

    A part removes nothing, so it is the safe reading of anything unclear.
    """
    if not earlier:
        return False
    rounds, days = {row.round for row in new}, {row.day for row in new}
    undated = any(row.day_vague for row in new)
    for row in earlier:
        if row.round is not None and rounds != {None}:
            if row.round not in rounds:
                return True
        elif not (undated or row.day_vague or row.day in days):
            return True
    pairs, dated_pairs = {row.pair for row in new}, {(row.pair, row.day) for row in new}
    boards = {(side, row.round, row.day) for row in new if row.round for side in row.pair}

    def is_repeated(row: Row) -> bool:
        if undated or row.day_vague:
            return row.pair in pairs
        # Nobody plays twice in one round, so that is the same game with another opponent.
        in_its_round = any((side, row.round, row.day) in boards for side in row.pair)
        return in_its_round or (row.pair, row.day) in dated_pairs

    return 2 * sum(map(is_repeated, earlier)) < len(earlier)
