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
MOST_PLAYERS_IN_A_GAME = 200
"""It holds everywhere, since a game is stored as every pair of its players."""
QUICK_PLAYERS, QUICK_GAMES, QUICK_EVENTS = 2_000, 10_000, 50
"""What is read and checked while its sender waits."""


class TooMuchWork(Exception):  # noqa: N818 (a change of plan, not a fault)
    """The file is within the limits so far, but is no quick one. Read it in a job."""


@dataclass(frozen=True)
class Limits:
    """The most that a reader accepts. None is no limit, as on the command line."""

    file_bytes: int | None = None
    unpacked_bytes: int | None = None
    players: int | None = None
    games: int | None = None
    quick: bool = False
    """Whether to give up, with `TooMuchWork`, on a file that a request should not wait for."""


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
    elif limits.quick and (players > QUICK_PLAYERS or games > QUICK_GAMES or events > QUICK_EVENTS):
        raise TooMuchWork
    else:
        return
    raise Refusal(cause)


def check_game_size(players: int, line: int) -> None:
    if players > MOST_PLAYERS_IN_A_GAME:
        cause = say(
            "This game has more than the limit of {limit} players. "
            "If these are several games, give each its own number.",
            limit=MOST_PLAYERS_IN_A_GAME,
        )
        raise Refusal(cause, line)
