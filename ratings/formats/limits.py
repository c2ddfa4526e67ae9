"""The limits on input files, and the checks that refuse a file as soon as it is over them."""

from dataclasses import dataclass

from ratings.words import Refusal, say

MEGABYTE = 1024 * 1024
HIGHEST_INPUT_RATING = 4000
"""The highest rating that a file or a form may give."""
LONGEST_NAME = 200
LONGEST_ID = 32
MOST_EVENTS = 1000
MOST_LINES = 2_000_000
"""Both hold only where there is a limit on games."""


@dataclass(frozen=True)
class Limits:
    """The most that a reader accepts. None is no limit, as on the command line."""

    file_bytes: int | None = None
    unpacked_bytes: int | None = None
    players: int | None = None
    games: int | None = None


NO_LIMITS = Limits()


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
