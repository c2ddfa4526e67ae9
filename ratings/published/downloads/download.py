"""What the files of a list and of a club share: their formats, and how they are written."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from ratings.base.models import Federation
from ratings.formats.exports.csv import write_list_csv
from ratings.formats.exports.fide import write_fide_txt, write_fide_xml
from ratings.formats.exports.row import ListRow
from ratings.lists.export import further_columns_of
from ratings.published.published_list import PublishedList
from ratings.web.lacks import Lacks
from ratings.web.templatetags.figures import day


class Frame(NamedTuple):
    """All that a file shows besides its rows."""

    title: str
    subtitle: str
    selection: str
    footer: str
    headings: dict[str, str]
    ranks_within: dict[int | None, int] | None = None


class Download(ABC):
    kind: str

    @property
    @abstractmethod
    def name(self) -> str:
        """The file name."""

    @property
    @abstractmethod
    def identity(self) -> Hashable:
        """What two readers who ask for the same file have in common."""

    @property
    @abstractmethod
    def source(self) -> PublishedList | None:
        """The list that the figures come from."""

    @abstractmethod
    def rows(self) -> Iterator[ListRow]: ...

    @abstractmethod
    def framed(self) -> Frame: ...

    @cached_property
    def frame(self) -> Frame:
        return self.framed()

    @cached_property
    def further_columns(self) -> list[str]:
        return further_columns_of(self.source.record) if self.source else []

    def text(self, rows: Iterable[ListRow]) -> Iterator[str]:
        """Yield its `rows` in chunks of text, for a kind that is streamed."""
        if self.kind == "csv":
            return write_list_csv(rows, self.further_columns)
        return write_fide_xml(rows)

    def served_text(self) -> Iterator[str]:
        if self.kind == "csv":
            yield "\N{BYTE ORDER MARK}"  # Without it, Excel reads the accents wrongly.
        yield from self.text(self.rows())

    def digest(self, rows: Iterable[ListRow]) -> str:
        digest = hashlib.sha256(repr((self.name, self.frame)).encode())
        for row in rows:
            digest.update(repr(tuple(row)).encode())
        return digest.hexdigest()

    def build(self, rows: Iterable[ListRow]) -> bytes:
        # The writers' libraries are slow to load, and most processes never need them.
        from ratings.formats.exports.belgian import write_belgian_list
        from ratings.formats.exports.pdf import write_list_pdf
        from ratings.formats.exports.xlsx import write_list_xlsx

        out = BytesIO()
        title, subtitle, selection, footer, headings, within = self.frame
        if self.kind == "xlsx":
            heading = " · ".join(filter(None, [title, selection, subtitle]))
            write_list_xlsx(rows, out, title, self.further_columns, heading)
        elif self.kind == "pdf":
            write_list_pdf(rows, out, title, headings, subtitle, footer, selection, within)
        elif self.kind == "zip":
            write_belgian_list(rows, out)
        else:
            out.writelines(line.encode() for line in write_fide_txt(rows))
        return out.getvalue()

    def frame_with(self, title: str, selection: str, without: Sequence[str]) -> Frame:
        """Return the frame, less the columns named and those that the site has no use for."""
        site = Federation.load()
        lacks = Lacks(site)
        headings = {
            "rank": gettext("Rank"),
            "name": gettext("Name"),
            "member_id": gettext("Id"),
            "club": gettext("Club"),
            "rating": gettext("Rating"),
            "deviation": "",
            "change": pgettext("of a rating", "Change"),
            "games": gettext("Games"),
            "rating_class": gettext("Class"),
        }
        unused = {
            "member_id": lacks.ids,
            "club": lacks.clubs,
            "rating_class": lacks.classes,
            "deviation": "deviation" not in self.further_columns,
        } | dict.fromkeys(without, True)
        kept = {field: text for field, text in headings.items() if not unused.get(field)}
        return Frame(title, self._subtitle(), selection, str(site), kept)

    def _subtitle(self) -> str:
        if self.source is None:
            return gettext("No list was in force on that day.")
        if self.source.is_past:
            subtitle = gettext("Rating list of %(day)s, computed by the earlier system")
        else:
            subtitle = gettext("Rating list of %(day)s, edition %(number)d")
        if self.source.is_corrected:
            subtitle += f" ({gettext('corrected since')})"
        return subtitle % {"day": day(self.source.day), "number": self.source.number}
