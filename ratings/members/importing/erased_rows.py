"""Take erased people out of a member list, and keep the other rows without the file."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from datetime import date
from decimal import Decimal
from typing import Any

from ratings.formats.findings import Finding, Grade
from ratings.formats.members.row import MemberRow
from ratings.members.erasing.remembered import ErasedNames
from ratings.players.models import Player
from ratings.words import Message, say

_DECODERS: dict[str, Any] = {
    **dict.fromkeys(("member_from", "member_until", "last_played"), date.fromisoformat),
    **dict.fromkeys(("exact_rating", "deviation", "volatility"), Decimal),
    "unreadable": lambda pairs: tuple((name, Message.from_json(why)) for name, why in pairs),
}


class ErasedRows:
    """Filters rows, and remembers the lines on which it met an erased person."""

    def __init__(self) -> None:
        self._names = ErasedNames()
        self._ids = set(Player.objects.filter(erased=True).values_list("member_id", flat=True))
        self._left_out: list[Finding] = []
        self.lines: set[int | None] = set()

    def without_them(self, rows: Iterable[MemberRow]) -> Iterator[MemberRow]:
        """Reduce a row with an erased id to that id, and drop one with only an erased name.

        Under another id the name is a namesake's, or that of someone who has joined again.
        """
        for row in rows:
            if row.member_id in self._ids:
                self.lines.add(row.line)
                yield MemberRow(row.member_id, "", line=row.line)
            elif not row.member_id and self._names.is_gone(row.name):
                self.lines.add(row.line)
                cause = say(
                    "Someone of this name was erased, so the row was left out. "
                    "If this is a new member, add them by hand."
                )
                self._left_out.append(Finding(Grade.WARNING, cause, row.line))
            else:
                yield row

    def findings(self, of_the_file: Iterable[Finding]) -> list[Finding]:
        """Return what to tell, without the findings that may quote their rows."""
        others = (each for each in of_the_file if not each.line or each.line not in self.lines)
        return [*others, *self._left_out]


def row_to_json(row: MemberRow) -> dict[str, Any]:
    values = {each.name: getattr(row, each.name) for each in fields(row)}
    values["unreadable"] = [[name, why.to_json()] for name, why in row.unreadable] or None
    return {
        name: str(value) if isinstance(value, date | Decimal) else value
        for name, value in values.items()
        if value is not None
    }


def row_from_json(stored: dict[str, Any]) -> MemberRow:
    return MemberRow(
        **{name: _DECODERS[name](v) if name in _DECODERS else v for name, v in stored.items()}
    )
