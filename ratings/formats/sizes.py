"""The refusal of a result file that is past the limits, as soon as a reader can tell."""

from ratings.formats.limits import MEGABYTE, Limits
from ratings.words import Refusal, say

MOST_EVENTS = 1000
MOST_LINES = 2_000_000
"""Both hold only where there is a limit on games."""


def check_lines(text: str, limits: Limits) -> None:
    if limits.games is not None and text.count("\n") > MOST_LINES:
        cause = say(
            "This file has more than the limit of {limit} lines. "
            "Remove its empty rows, or send it in parts.",
            limit=MOST_LINES,
        )
        raise Refusal(cause)


def check_size(
    limits: Limits, *, size: int = 0, players: int = 0, games: int = 0, events: int = 0
) -> None:
    if limits.file_bytes is not None and size > limits.file_bytes:
        cause = say(
            "This file is larger than the limit of {limit} MB. Send it in parts.",
            limit=f"{limits.file_bytes / MEGABYTE:.3g}",
        )
    elif limits.players is not None and players > limits.players:
        cause = say(
            "This file has more than the limit of {limit} players. Send it in parts.",
            limit=limits.players,
        )
    elif limits.games is not None and games > limits.games:
        cause = say(
            "This file has more than the limit of {limit} games. Send it in parts.",
            limit=limits.games,
        )
    elif limits.games is not None and events > MOST_EVENTS:
        cause = say(
            "This file has more than the limit of {limit} events. Send it in parts.",
            limit=MOST_EVENTS,
        )
    else:
        return
    raise Refusal(cause)
