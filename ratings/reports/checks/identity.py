"""Findings where a game may as well be a further game as one that was sent before."""

from collections.abc import Iterator

from ratings.formats.findings import Finding, Grade
from ratings.reports.comparing.rows import Pairs, Row, Rows, same_colours, same_result
from ratings.reports.review import Review
from ratings.words import N_, Message


def check(review: Review) -> Iterator[Finding]:
    version, report = review.version, review.report
    if report.corrects_id and report.was_typed:
        return  # Its sender has edited those very games.
    standing = {key: game.row for key, game in review.ledger.standing().items()}
    known = {
        at: standing[key]
        for at, key in version.known.items()
        if key in standing and not review.ledger.is_overtaken(key, report)
    }
    spoken_for = {*version.known.values(), *version.removed}
    others = {key: row for key, row in standing.items() if key not in spoken_for}
    new = {
        at: row
        for at, row in version.rows.items()
        if version.known.get(at) not in standing and not row.table and at not in review.left_out
    }
    doubtful = (
        (_moved(version.rows, known), _MOVED),
        (_perhaps_rematches(version.rows, known) if version.partial else [], _REMATCHES),
        (_perhaps_moved(new, others, repeats=bool(known)), _BESIDE_ANOTHER_DAY),
        (_double_booked(new, others, guessed=report.partial is None), _DOUBLE_BOOKED),
    )
    for pairings, cause in doubtful:
        if pairings:
            line = review.event.pairings[pairings[0]].line
            yield Finding(Grade.WARNING, Message(cause, {"count": len(pairings)}), line)


_MOVED = N_(
    "Games taken for earlier ones whose player or day is corrected: {count}. "
    "Check that they are not further games."
)
_REMATCHES = N_(
    "Games taken for a correction, since these players met on that day: {count}. "
    "If they met again, add the game to the report that has the first."
)
_BESIDE_ANOTHER_DAY = N_(
    "Games that are added beside a like game of the same players on another day: {count}. "
    "If only the day was wrong, send the whole tournament instead."
)
_DOUBLE_BOOKED = N_(
    "Games that are added for a player who has another opponent at that time: {count}. "
    "If they replace those games, send the whole tournament instead."
)


def _moved(rows: Rows, known: Rows) -> list[int]:
    def differs(new: Row, old: Row) -> bool:
        return new.pair != old.pair or (new.day != old.day and not (new.day_vague or old.day_vague))

    return [at for at, old in known.items() if differs(rows[at], old)]


def _perhaps_rematches(rows: Rows, known: Rows) -> list[int]:
    return [at for at, old in known.items() if not (old.round or same_result(rows[at], old))]


def _perhaps_moved(new: Rows, others: Rows, repeats: bool) -> list[int]:
    """List the new games that look like one on another day.

    Without rounds that is usual in a ladder, so it only counts in a file that `repeats` games.
    """

    def alike(one: Row, other: Row) -> bool:
        return same_colours(one, other) if one.round else repeats and same_result(one, other)

    pairs = Pairs(new, others)
    pairs.by(lambda row: (row.pair, row.round), lambda a, b: a.day != b.day and alike(a, b))
    return list(pairs.found)


def _double_booked(new: Rows, others: Rows, guessed: bool) -> list[int]:
    """List the new games of players who have another in that round and on that day.

    Without rounds that is usual on a club evening, so it only counts where it was `guessed` that
    the file is a part.
    """
    busy = {(side, row.round, row.day) for row in others.values() for side in row.pair}
    return [
        at
        for at, row in new.items()
        if (row.round or guessed) and any((side, row.round, row.day) in busy for side in row.pair)
    ]
