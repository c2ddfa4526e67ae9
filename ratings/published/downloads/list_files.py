"""A list as a file, with the filter and the order of its page."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.text import slugify
from django.utils.translation import gettext

from ratings.formats.exports.pairing_programs import PROGRAMS
from ratings.formats.exports.row import ListRow
from ratings.lists.export import list_rows
from ratings.published.downloads.download import Download, Frame
from ratings.published.downloads.program_lists import program_list
from ratings.published.list_table import ListTable
from ratings.published.published_list import PublishedList
from ratings.published.selections import ranks_within

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
    "txt": "text/plain; charset=us-ascii",
    "xml": "application/xml; charset=utf-8",
    "zip": "application/zip",
    **dict.fromkeys(PROGRAMS, "text/csv; charset=utf-8"),
}
STREAMED = ("csv", "xml", *PROGRAMS)
FOR_PAIRING = ("txt", "xml", "zip", *PROGRAMS)
LONGEST_IN_NAME = 30


@dataclass
class ListFile(Download):
    published: PublishedList
    kind: str
    query: str = ""
    """The filter and the order, as the address of the list's page has them."""
    names_hidden: bool = False

    @cached_property
    def table(self) -> ListTable:
        return ListTable.asked_for(QueryDict(self.query), self.published)

    @cached_property
    def choices(self) -> dict[str, str]:
        return self.table.choices

    @property
    def source(self) -> PublishedList:
        return self.published

    @property
    def name(self) -> str:
        number = self.published.number
        parts = [self.published.rating_list.slug, str(self.published.day)]
        parts += [f"edition-{number}"] * (number > 1)
        for key, value in self.choices.items():
            text = f"{value[1:]}-descending" if key == "sort" and value[0] == "-" else value
            parts.append(text if key == "club" else slugify(f"{key} {text}")[:LONGEST_IN_NAME])
        ending = f"-{self.kind}.csv" if self.kind in PROGRAMS else f".{self.kind}"
        return "-".join(parts) + ending

    @property
    def arguments(self) -> dict[str, Any]:
        """What a job needs to find this file again."""
        record = self.published.record
        # The digest keeps a refusal of one file from holding for the file that replaces it.
        past = self.published.is_past
        return {
            **({"past": [record.pk, record.digest]} if past else {"edition": record.pk}),
            **({"query": urlencode(self.choices)} if self.choices else {}),
            "kind": self.kind,
            "names_hidden": self.names_hidden,
        }

    @property
    def identity(self) -> Hashable:
        return repr(self.arguments)

    def has_more_rows_than(self, most: int) -> bool:
        if self.published.totals["members"] <= most:
            return False
        return not self.choices or self.table.positions().order_by()[most:].exists()

    def rows(self) -> Iterator[ListRow]:
        positions = array("i", self.table.positions().iterator()) if self.choices else None
        codes = self.kind in ("zip", *PROGRAMS)
        return list_rows(self.published.record, self.names_hidden, only=positions, codes=codes)

    def text(self, rows: Iterable[ListRow]) -> Iterator[str]:
        if self.kind in PROGRAMS:
            return program_list(self.kind, rows, self.published.rating_list.category_id)
        return super().text(rows)

    def framed(self) -> Frame:
        chosen = self.table.chosen
        club = chosen.club_record
        title = " · ".join(str(part) for part in (self.published.rating_list, club) if part)
        frame = self.frame_with(title, self.table.heading(), ["club"] if club else [])
        if self.kind != "pdf" or not chosen.in_use:
            return frame
        ranks = chosen.qs.values_list("rank", flat=True)
        legend = gettext(
            "The rank is within this selection. The rank on the whole list is in brackets."
        )
        return frame._replace(
            footer=f"{frame.footer} · {legend}", ranks_within=ranks_within(chosen.qs, ranks)
        )
