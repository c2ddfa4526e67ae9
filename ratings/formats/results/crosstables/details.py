"""What a crosstable says beside its results: the event's name and days, and who played."""

import re
from datetime import date
from functools import partial

from ratings.formats.event import Entrant, Event
from ratings.formats.parsing import fields
from ratings.formats.parsing.dates import DateColumn, parse_date
from ratings.formats.parsing.grid import GridRow
from ratings.formats.results.crosstables.headers import known_columns
from ratings.formats.results.crosstables.layout import Layout, at, is_title
from ratings.formats.results.hints import names_draughts
from ratings.words import Refusal

_NOT_A_NAME = re.compile(r"https?:|www\.|^tournament table$|^sep=|^[#`]", re.IGNORECASE)
# FMJD puts the rating's class before it, others its source or, as in 1220P13, its games after it.
_BESIDE_A_RATING = re.compile(r"^[A-Za-z]\b ?|(?<=\d) ?(?:[A-Za-z*]|[Pp/][0-9]{1,2})$")
_TOTAL = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,2})?)? ?(½)?")


def describe(group: list[GridRow], layout: Layout, draughts: bool) -> Event:
    titles = (_title(row, layout) for row in group if row.line < layout.header.line)
    name = next((title for title in titles if title and not _NOT_A_NAME.search(title)), "")
    return Event(
        "crosstable",
        name=name,
        system="round_robin" if layout.all_play_all else "",
        category="draughts" if draughts else "",
        may_be_draughts=names_draughts(" ".join([name, *layout.header.cells])),
    )


def _title(row: GridRow, layout: Layout) -> str:
    """Return a row above the header as a title. Among headings, that is what tops the names."""
    if is_title(row) or not known_columns(row).items() & layout.columns.items():
        return " ".join(filter(None, row.cells))
    titles = (each for each in (row, layout.header) if "name" not in known_columns(each))
    return ", ".join(filter(None, (layout.cell(each, "name") for each in titles)))


def round_days(event: Event, group: list[GridRow], layout: Layout) -> dict[int, date | None]:
    """Read the rounds' days from the header or a row beside it, if they are whole dates."""
    place = group.index(layout.header)
    for row in () if layout.all_play_all else group[max(place - 1, 0) : place + 2]:
        texts = {n: text for n, column in layout.numbered.items() if (text := at(row, column))}
        are_days = all(parse_date(text) or parse_date(text, True) for text in texts.values())
        if texts and are_days and not (is_title(row) and len(layout.numbered) > 1):
            column = DateColumn(texts.values, event.findings)
            try:
                return {round_: column.read(text, row.line) for round_, text in texts.items()}
            except Refusal as fault:
                event.error(fault.cause, row.line)
    return {}


def entrant_of(event: Event, layout: Layout, row: GridRow) -> Entrant:
    cell = partial(layout.cell, row)
    rating, fide_rating = (_BESIDE_A_RATING.sub("", cell(c)) for c in ("rating", "fide_rating"))
    return Entrant(
        ", ".join(filter(None, (cell("name"), cell("first_name")))),
        member_id=fields.id_of(cell("member_id")),
        fide_id=fields.id_of(cell("fide_id")),
        unsure_id=fields.id_of(cell("other_id")),
        rating=fields.rating_of(rating, event, row.line),
        fide_rating=int(fide_rating) if re.fullmatch("[0-9]{4}", fide_rating) else None,
        sex=fields.sex_of(cell("sex")),
        federation=fields.federation_of(cell("federation")),
        title=fields.title_of(cell("title") or at(row, layout.columns["name"] - 1)),
        club=cell("club"),
        line=row.line,
    )


def total_of(layout: Layout, row: GridRow) -> float | None:
    total = _TOTAL.fullmatch(layout.cell(row, "total").replace(",", "."))
    return float(total[1] or 0) + 0.5 * bool(total[2]) if total and total[0] else None
