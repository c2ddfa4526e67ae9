"""How a table is to be read, where the user says so, and the refusal that asks them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from ratings.words import Message, Refusal

if TYPE_CHECKING:
    from ratings.formats.columns.survey import Survey

Column = int | str
"""A number from 1, or a heading. 0 says that the table has no such column."""


@dataclass(frozen=True)
class TableLayout:
    """The user's answers about a file. What they leave open is found from the file."""

    kind: str = ""
    """One of `columns.kinds.KINDS`. If empty, it follows from the columns."""
    columns: tuple[tuple[str, Column], ...] = ()
    """Pairs of a role, such as `white`, and its column."""
    complete: bool = False
    """Whether those are all the columns to read. Otherwise the rest go by their headings."""
    sheet: str = ""
    header: int | None = None
    """The header's line, or 0 if there is none."""
    date_order: str = ""
    """`dmy`, `mdy` or `ymd`."""
    encoding: str = ""
    """It holds for any text file, table or not."""
    results: Mapping[str, str] = field(default_factory=dict)
    """The result, such as `1-0`, that each of the table's own words stands for."""
    wins: str = ""
    """Which score wins: `highest` or `lowest`."""

    def __bool__(self) -> bool:
        return self != AS_FOUND

    @property
    def roles(self) -> set[str]:
        return {role for role, column in self.columns if column}

    def to_json(self) -> dict[str, Any]:
        given = {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if getattr(self, each.name) != getattr(AS_FOUND, each.name)
        }
        return given | ({"columns": list(map(list, self.columns))} if self.columns else {})

    @classmethod
    def from_json(cls, stored: Mapping[str, Any] | None) -> "TableLayout":
        given = dict(stored or {})
        return cls(columns=tuple(map(tuple, given.pop("columns", ()))), **given)


AS_FOUND = TableLayout()


class ColumnsNeeded(Refusal):
    """A table that can be read once the user has said more about it."""

    survey: "Survey"
    """What to ask. The reader of the whole file sets it."""
    sheet = ""
    kind = ""
    """The sheet that raised the question and its kind of table, where they are known."""

    def __init__(
        self,
        message: Message,
        line: int | None = None,
        doubtful: tuple[int, ...] = (),
        role: str = "",
    ) -> None:
        super().__init__(message, line)
        self.doubtful = doubtful
        """The indexes of the columns between which the user must choose."""
        self.role = role
