"""Keeping what staff have changed in a game when reports come and go."""

from typing import Any

from ratings.reports.comparing.ledger import KnownGame
from ratings.reports.comparing.rows import Row

RESULT = ("white_score", "black_score", "played", "white_place", "black_place")
CHANGED_TOGETHER = (("white",), ("black",), RESULT)


def after_report(said: Row, game: KnownGame) -> Row:
    """Return the game as a new report leaves it.

    A change by staff is kept as long as reports repeat the value that staff replaced.
    """
    if not game.as_reported:
        return said
    reported, row = _facing(said, game)
    kept = (names for names in CHANGED_TOGETHER if _agree(said, reported, names))
    return _with_fields(said, row, [name for names in kept for name in names])


def after_withdrawal(earlier: KnownGame, game: KnownGame) -> Row:
    """Return the game as it was, but with whatever staff have decided since."""
    reported, row = _facing(earlier.reported, game)
    kept = (
        names
        for names in CHANGED_TOGETHER
        if _agree(earlier.reported, reported, names) or not _agree(row, reported, names)
    )
    return _with_fields(earlier.row, row, [name for names in kept for name in names])


def as_reported(said: Row, row: Row) -> dict[str, Any] | None:
    """Return what the report says, for each field in which the game differs from it."""
    differing = (name for names in CHANGED_TOGETHER for name in names)
    return {n: getattr(said, n) for n in differing if getattr(said, n) != getattr(row, n)} or None


def _facing(other: Row, game: KnownGame) -> tuple[Row, Row]:
    """Return the game as reported and as it stands, with its sides in the other row's order."""
    reported, row = game.reported, game.row
    swapped = other.white == reported.black or other.black == reported.white
    return (reported.turned(), row.turned()) if swapped else (reported, row)


def _agree(one: Row, other: Row, names: tuple[str, ...]) -> bool:
    return all(getattr(one, name) == getattr(other, name) for name in names)


def _with_fields(row: Row, source: Row, names: list[str]) -> Row:
    changed = row._replace(**{name: getattr(source, name) for name in names})
    return row if changed.white == changed.black else changed
