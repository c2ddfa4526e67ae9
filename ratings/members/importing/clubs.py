"""Find the club that a cell of a members file names."""

import re
from collections.abc import Container
from itertools import count

from ratings.formats.clubs_table import CLUB_NUMBER
from ratings.names.folding import fold
from ratings.players.models import Club

LONGEST_SLUG = 56


class ClubFinder:
    """Gives the code for a cell, and notes the clubs that would have to be added."""

    def __init__(self) -> None:
        self.new: dict[str, str] = {}
        """Names by code."""
        self._codes: dict[str, str] = {}
        self._named: dict[str, list[str]] = {}
        self._found: dict[str, list[str]] = {}
        for code, name in Club.objects.order_by("id").values_list("code", "name"):
            self._know(code, name)

    def code_of(self, cell: str, present: str | None) -> str:
        """Return the club's code. Of two clubs with one name, the `present` one is preferred."""
        if cell not in self._found:
            self._found[cell] = self._find(cell)
        codes = self._found[cell]
        return present if present and present in codes else codes[0]

    def _find(self, cell: str) -> list[str]:
        by_code = [self._codes[cell.lower()]] if cell.lower() in self._codes else None
        by_name = self._named.get(fold(cell) or cell)
        if CLUB_NUMBER.fullmatch(cell):
            return by_code or by_name or [self._add(cell, "")]
        return by_name or by_code or [self._add(free_slug(cell, self._codes), cell)]

    def _add(self, code: str, name: str) -> str:
        self.new[code] = name
        self._know(code, name)
        return code

    def _know(self, code: str, name: str) -> None:
        self._codes[code.lower()] = code
        if name:
            self._named.setdefault(fold(name) or name, []).append(code)


def free_slug(name: str, taken: Container[str]) -> str:
    """Make up a code for a club that came without a number."""
    stem = _stem(name)
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def has_made_up_code(club: Club) -> bool:
    return re.fullmatch(rf"{re.escape(_stem(club.name))}(-[0-9]+)?", club.code) is not None


def _stem(name: str) -> str:
    return fold(name)[:LONGEST_SLUG].strip().replace(" ", "-") or "club"
