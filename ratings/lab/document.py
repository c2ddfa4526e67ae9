"""What a study found, as data: pages and CSV files are both made from it, in any language.

A player or a club is stored by id alone, so that renaming or erasing needs nothing here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ratings.engine.arithmetic import Numbers
from ratings.words import Message, say

Kind = Literal["text", "player", "club", "number", "signed", "bar", "percent"]
"""A bar is a signed number that is also drawn. A percentage is stored as a fraction."""
ROWS_SHOWN = 300


@dataclass(frozen=True)
class Column:
    key: str
    """Its header in the CSV file."""
    label: Message = field(compare=False)
    kind: Kind = "number"
    decimals: int = 0
    reach: float = 1
    """A full bar stands for at least this much, so that small figures look small."""


DATE = Column("date", say("List"), "text")
PLAYER = Column("player", say("Player"), "player")
CLUB = Column("club", say("Club"), "club")
PLAYERS = Column("players", say("Players"))
GAMES = Column("games", say("Games"))


@dataclass(frozen=True)
class StudyTable:
    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    caption: Message | None = None
    shown: int = ROWS_SHOWN
    """The page shows this many rows, and the CSV file has them all."""


@dataclass(frozen=True)
class Series:
    name: Message
    points: Sequence[tuple[float, float | None]]


@dataclass(frozen=True)
class Chart:
    title: Message
    series: Sequence[Series]
    across: Message | None = None
    """The x axis' label, for a square chart with a diagonal. Without it, x is a day's ordinal."""


@dataclass
class Section:
    heading: Message
    findings: list[Message] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    tables: list[StudyTable] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    """How to read it."""
    confidential: bool = False
    """It is left out of print, which goes to committees."""


@dataclass(frozen=True)
class Document:
    sections: list[Section]
    arrays: dict[str, Numbers] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    """With `arrays`, what the study's further pages need."""

    def tables(self) -> dict[str, StudyTable]:
        return {table.name: table for section in self.sections for table in section.tables}


def plain(text: object) -> Message:
    """Wrap text that needs no translation as a message."""
    return Message("{text}", {"text": str(text)})


def chart_and_table(
    name: str, title: Message, columns: Sequence[Column], rows: Sequence[Sequence[Any]]
) -> tuple[Chart, StudyTable]:
    """Make a chart and a download-only table from rows of a date and one figure a column."""
    series = [
        Series(column.label, [(row[0].toordinal(), row[place]) for row in rows])
        for place, column in enumerate(columns, 1)
    ]
    return Chart(title, series), StudyTable(name, [DATE, *columns], rows, title, shown=0)
