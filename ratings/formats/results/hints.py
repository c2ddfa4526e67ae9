"""Decide an event's category from the hints in its file."""

import re

from ratings.formats.event import Event
from ratings.formats.parsing.speeds import SPEEDS, agreed, in_order, speeds_named
from ratings.formats.parsing.time_controls import speeds_of_time_control
from ratings.names.folding import fold
from ratings.words import say

# Not “dames” or “Damen” alone, which are ladies.
_DRAUGHTS = re.compile(
    r"\b(draughts|checkers|(snel)?dammen|dam(club|vereniging|toernooi)|jeu de dames|damespiel"
    r"|fmjd|kndb)\b"
)


def speeds_given(time_control: str, label: str) -> tuple[str, ...]:
    """Return the speeds left open by a time control and a field that names the speed."""
    return in_order(agreed(speeds_of_time_control(time_control), speeds_named(label)))


def decide_category(event: Event) -> None:
    """Set the event's category if one speed is left. Its name can only raise a doubt.

    “Rapid City Open” is no rapid event, and a “Blitz Cup” is not safely a standard one.
    """
    if not event.speeds and (named := speeds_named(event.name) - {"standard"}):
        event.speeds = in_order({"standard", *named})
    if event.category == "draughts":
        event.may_be_draughts = False
    elif event.may_be_draughts or len(event.speeds) != 1:
        event.category = ""
    else:
        event.category = event.speeds[0]


def names_draughts(text: str) -> bool:
    return _DRAUGHTS.search(fold(text[:400])) is not None


def detect_game_by_scores(event: Event, two_point_line: int | None, has_one_point: bool) -> None:
    """Take an event for draughts if all results are on the two-point scale, or warn of a mix."""
    if two_point_line is None:
        return
    if not has_one_point:
        event.category = "draughts"
        return
    event.may_be_draughts = True
    cause = say(
        "Some results are written as in draughts (2-0, 1-1) and others as in chess (1-0, ½-½). "
        "Each counts as one game, and 1-1 as a draw. Check them, and the category."
    )
    event.warn(cause, two_point_line)


def derive_speeds(event: Event) -> None:
    """Work out the speeds of an event that release 1.0.0 stored with a category alone.

    That release could misread a time control, so the text is read again.
    """
    timed = speeds_of_time_control(event.time_control, event.format in ("pgn", "pdn"))
    stored = {event.category} & set(SPEEDS)
    from_label = event.format in ("swar", "pairtwo") or not (timed or speeds_named(event.name))
    event.speeds = in_order(agreed(timed, stored if from_label else set()))
    decide_category(event)
