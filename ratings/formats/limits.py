"""How much a reader takes before it refuses."""

from dataclasses import dataclass

MEGABYTE = 1024 * 1024
HIGHEST_INPUT_RATING = 4000
"""The highest rating that a file or a form may give."""
LONGEST_NAME = 200
LONGEST_ID = 32


@dataclass(frozen=True)
class Limits:
    """None is no limit, as for what staff import from the command line."""

    file_bytes: int | None = None
    unpacked_bytes: int | None = None
    players: int | None = None
    games: int | None = None


NO_LIMITS = Limits()
