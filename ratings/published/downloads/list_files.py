"""A list in each of the formats on offer."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO

from django.utils.translation import gettext, pgettext

from ratings.base.models import Federation
from ratings.formats.exports.csv import write_list_csv
from ratings.formats.exports.fide import write_fide_txt, write_fide_xml
from ratings.formats.exports.pairing_programs import PROGRAMS
from ratings.formats.exports.row import ListRow
from ratings.lists.export import further_columns_of, list_rows
from ratings.players.models import Club
from ratings.published.downloads.program_lists import program_list
from ratings.published.published_list import PublishedList
from ratings.web.templatetags.figures import day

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


@dataclass(frozen=True)
class ListFile:
    published: PublishedList
    kind: str
    club: Club | None = None
    names_hidden: bool = False

    @property
    def name(self) -> str:
        """The file name. It holds only slugs and numbers, so it is safe in a header."""
        number = self.published.number
        parts = [self.published.rating_list.slug, str(self.published.day)]
        parts += [f"edition-{number}"] * (number > 1) + ([self.club.code] if self.club else [])
        ending = f"-{self.kind}.csv" if self.kind in PROGRAMS else f".{self.kind}"
        return "-".join(parts) + ending

    def rows(self) -> Iterator[ListRow]:
        codes = self.kind in ("zip", *PROGRAMS)
        return list_rows(self.published.record, self.names_hidden, only=self.club, codes=codes)

    def text(self, rows: Iterable[ListRow]) -> Iterator[str]:
        """Yield its `rows` in chunks of text, for a kind that is streamed."""
        if self.kind in PROGRAMS:
            return program_list(self.kind, rows, self.published.rating_list.category_id)
        if self.kind == "csv":
            return write_list_csv(rows, further_columns_of(self.published.record))
        return write_fide_xml(rows)

    def digest(self) -> str:
        digest = hashlib.sha256(repr((self.name, self._titles(), _headings())).encode())
        for row in self.rows():
            digest.update(repr(tuple(row)).encode())
        return digest.hexdigest()

    def build(self) -> bytes:
        # The writers' libraries are slow to load, and most processes never need them.
        from ratings.formats.exports.belgian import write_belgian_list
        from ratings.formats.exports.pdf import write_list_pdf
        from ratings.formats.exports.xlsx import write_list_xlsx

        out = BytesIO()
        title, subtitle, footer = self._titles()
        if self.kind == "xlsx":
            write_list_xlsx(self.rows(), out, title, further_columns_of(self.published.record))
        elif self.kind == "pdf":
            headings = _headings(bool(self.club), further_columns_of(self.published.record))
            write_list_pdf(self.rows(), out, title, headings, subtitle, footer)
        elif self.kind == "zip":
            write_belgian_list(self.rows(), out)
        else:
            out.writelines(line.encode() for line in write_fide_txt(self.rows()))
        return out.getvalue()

    def _titles(self) -> tuple[str, str, str]:
        published = self.published
        if published.is_past:
            subtitle = gettext("Rating list of %(day)s, computed by the earlier system")
        else:
            subtitle = gettext("Rating list of %(day)s, edition %(number)d")
        subtitle %= {"day": day(published.day), "number": published.number}
        title = " · ".join(str(part) for part in (published.rating_list, self.club) if part)
        return title, subtitle, str(Federation.load())


def _headings(of_one_club: bool = False, further: Sequence[str] = ()) -> dict[str, str]:
    headings = {
        "rank": gettext("Rank"),
        "name": gettext("Name"),
        "member_id": gettext("Id"),
        "club": gettext("Club"),
        "rating": gettext("Rating"),
        **({"deviation": ""} if "deviation" in further else {}),
        "change": pgettext("of a rating", "Change"),
        "games": gettext("Games"),
        "rating_class": gettext("Class"),
    }
    return {field: text for field, text in headings.items() if field != "club" or not of_one_club}
