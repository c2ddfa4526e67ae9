"""A TRF's teams: its 013 lines, or TRF26's 310 lines."""

import re
from collections.abc import Mapping, Sequence

from ratings.formats.event import Entrant
from ratings.formats.results.trf.dates import Record

TEAM_CODES = ("013", "310")
NAME_END = 36


def add_teams(records: Sequence[Record], entrants: Mapping[int, Entrant]) -> None:
    """Give each entrant, by start number, the first team that lists them and their place in it."""
    for _, text in records:
        name, members = _split(text) if text.startswith("013") else (text[8:40], text[72:])
        for board, number in enumerate(re.findall(r"[0-9]{1,4}", members), 1):
            if (entrant := entrants.get(int(number))) and not entrant.team:
                entrant.team, entrant.board = name.strip(), board


def _split(text: str) -> tuple[str, str]:
    """Return a 013 line's name and members, whether it was padded by bytes or by characters."""
    by_bytes = text.encode(errors="replace")[:NAME_END].decode(errors="ignore")
    end = len(by_bytes) if by_bytes.endswith("  ") else NAME_END
    return text[4:end], text[end:]
