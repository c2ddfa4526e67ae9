"""Filling in what a report leaves out of a game that is already known.

A version that says less, such as a crosstable after a TRF, takes nothing away.
"""

from datetime import date
from typing import Any

from ratings.reports.comparing.ledger import KnownGame, Ledger
from ratings.reports.comparing.rows import Row


def with_known_day(new: Row, game: KnownGame, start: date, end: date, goes_on: bool = False) -> Row:
    """Keep a game's day where the report gives none.

    A day that was only the tournament's last follows a corrected last day. It stays if the report
    `goes_on` with further games, since the game had been played by then.
    """
    old = game.row
    # With an end date alone, the event may have begun on any day before it.
    may_be_earlier = start == end and (goes_on or not old.day_vague)
    within = old.day <= end and (start <= old.day or may_be_earlier)
    if new.day_vague and within and (game.rated_on or goes_on or not old.day_vague):
        return new._replace(day=old.day, day_vague=old.day_vague)
    return new


def with_known_facts(new: Row, game: KnownGame, ledger: Ledger) -> Row:
    """Fill in the round, colours and ratings that the report leaves out."""
    old = game.reported
    if not new.colours_known and (new.white == old.black or new.black == old.white):
        new = new.turned()
    facts: dict[str, Any] = {
        "round": new.round or old.round,
        "colours_known": new.colours_known or old.colours_known,
    }
    for colour in ("white", "black"):
        side = getattr(old, colour)
        is_member = ledger.sides.persons[side].player is not None
        if side == getattr(new, colour) and is_member and getattr(new, f"{colour}_rating") is None:
            facts[f"{colour}_rating"] = getattr(old, f"{colour}_rating")
    return new._replace(**facts)
