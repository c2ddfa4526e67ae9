"""A rating list in the layouts of FIDE's downloads, under the federation's own ids.

Pairing programs look players up by id, so a row without one is left out.
"""

import re
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape

from anyascii import anyascii

from ratings.formats.exports.row import ListRow
from ratings.words import Refusal, say

COLUMNS = (
    ("fideid", "ID Number", 15),
    ("name", "Name", 61),
    ("country", "Fed", 4),
    ("sex", "Sex", 4),
    ("title", "Tit", 5),
    ("w_title", "WTit", 5),
    ("o_title", "OTit", 15),
    ("foa_title", "FOA", 4),
    ("rating", "SRtng", 6),
    ("games", "SGm", 4),
    ("k", "SK", 3),
    ("rapid_rating", "RRtng", 6),
    ("rapid_games", "RGm", 4),
    ("rapid_k", "Rk", 3),
    ("blitz_rating", "BRtng", 6),
    ("blitz_games", "BGm", 4),
    ("blitz_k", "BK", 3),
    ("birthday", "B-day", 6),
    ("flag", "Flag", 4),
)
"""Each field's XML element, and its heading and width in the text layout."""
ID_WIDTH = COLUMNS[0][2]
_TEXT_LINE = "".join(f"{{:<{width}.{width}}}" for _, _, width in COLUMNS) + "\r\n"
_XML_PLAYER = "".join(f"<{element}>{{}}</{element}>\n" for element, _, _ in COLUMNS)
_UNPRINTABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def write_fide_txt(rows: Iterable[ListRow]) -> Iterator[str]:
    """Yield lines of ASCII, since some programs count bytes and others characters."""
    yield _TEXT_LINE.format(*(heading for _, heading, _ in COLUMNS))
    for row in rows:
        if len(row.member_id) > ID_WIDTH:
            raise Refusal(
                say(
                    "The id {id} is too long for FIDE's text layout. Use the XML list.",
                    id=row.member_id,
                )
            )
        if row.member_id:
            fields = _fields(row, unknown_year="0000")
            yield _TEXT_LINE.format(*(f if f.isascii() else anyascii(f) for f in fields))


def write_fide_xml(rows: Iterable[ListRow]) -> Iterator[str]:
    """Yield the XML in chunks, to be encoded as UTF-8."""
    yield '<?xml version="1.0" encoding="utf-8"?>\n<playerslist>\n'
    for row in rows:
        if row.member_id:
            fields = (field and escape(field) for field in _fields(row, unknown_year=""))
            yield f"<player>\n{_XML_PLAYER.format(*fields)}</player>\n"
    yield "</playerslist>\n"


def _fields(row: ListRow, unknown_year: str) -> list[str]:
    """Return the row's fields. Our rating goes in the standard one, which every program reads."""
    texts = {
        "fideid": row.member_id,
        "name": row.name,
        "country": row.federation,
        "sex": row.sex,
        "title": row.title,
        "w_title": row.title if row.title.startswith("W") else "",
        "rating": str(row.rating or ""),
        "games": str(min(row.period_games or 0, 999)) if row.rating else "",
        "birthday": str(row.birth_year or unknown_year),
        "flag": "w" * (row.sex == "F") + "i" * (row.status == "inactive"),
    }
    return [(text := texts.get(name, "")) and _UNPRINTABLE.sub(" ", text) for name, *_ in COLUMNS]
