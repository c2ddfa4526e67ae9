"""A rating list as an A4 document for a club's wall."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, islice
from pathlib import Path
from typing import IO

from anyascii import anyascii
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import getFont, registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ratings.formats.exports.row import ListRow, whole_deviation

REGULAR, BOLD = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold"
INK, MUTED, ACCENT, STRIPE = map(HexColor, ("#1b2330", "#5a6473", "#1f3a5f", "#eff2f6"))
GAIN, LOSS = HexColor("#146c3b"), HexColor("#a8251e")

PAGE_WIDTH, PAGE_HEIGHT = A4
MARGIN, PADDING, ROW_HEIGHT, TEXT_SIZE = 40, 5, 17, 9.5
TABLE_WIDTH = PAGE_WIDTH - 2 * MARGIN
TABLE_TOP = PAGE_HEIGHT - 108
ROWS_PER_PAGE = 40
SMALLEST_SHRINK = 0.8

SHARES = {"rank": 8, "name": 31, "club": 24, "status": 13, "rating_class": 12, "last_played": 13}
USUAL_SHARE = 10
FIGURES = {"rank", "rating", "change", "games", "period_games", "peak_rating", "birth_year"}


@dataclass(frozen=True)
class _Box:
    left: float
    width: float
    flush_right: bool = False


def write_list_pdf(
    rows: Iterable[ListRow],
    out: IO[bytes],
    title: str,
    headings: Mapping[str, str],
    subtitle: str = "",
    footer: str = "",
    selection: str = "",
    ranks_within: Mapping[int | None, int] | None = None,
) -> None:
    """Write the list. `headings` maps the `ListRow` fields to print to their translations.

    With `ranks_within`, a rank in the selection comes first, and that on the list in brackets.
    """
    _register_fonts()
    canvas = Canvas(out, A4, pageCompression=1, invariant=True, initialFontName=REGULAR)
    canvas.setTitle(title)
    boxes, remaining = _boxes(headings, bool(ranks_within)), iter(rows)
    for number in count(1):
        page = list(islice(remaining, ROWS_PER_PAGE))
        if number > 1 and not page:
            break
        _draw_frame(canvas, title, subtitle, selection, footer, number)
        for field, heading in headings.items():
            _draw(canvas, heading, boxes[field], TABLE_TOP + 7, BOLD, 8, ACCENT)
        for place, row in enumerate(page, 1):
            _draw_row(canvas, row, boxes, place, ranks_within or {})
        canvas.showPage()
    canvas.save()


@cache
def _register_fonts() -> None:
    for name in (REGULAR, BOLD):
        registerFont(TTFont(name, Path(__file__).with_name("fonts") / f"{name}.ttf"))


def _boxes(fields: Iterable[str], two_ranks: bool) -> dict[str, _Box]:
    shares = {field: SHARES.get(field, USUAL_SHARE) for field in fields}
    if two_ranks:
        shares["rank"] *= 2
    boxes, left = {}, float(MARGIN)
    for field, share in shares.items():
        width = TABLE_WIDTH * share / sum(shares.values())
        boxes[field] = _Box(left + PADDING, width - 2 * PADDING, field in FIGURES)
        left += width
    return boxes


def _draw_frame(
    canvas: Canvas, title: str, subtitle: str, selection: str, footer: str, number: int
) -> None:
    whole = _Box(MARGIN + PADDING, TABLE_WIDTH - 2 * PADDING)
    top = PAGE_HEIGHT - (48 if selection else 56)
    _draw(canvas, title, whole, top, BOLD, 21, ACCENT)
    _draw(canvas, subtitle, whole, top - 18, REGULAR, 11, MUTED)
    _draw(canvas, selection, whole, top - 33, BOLD, 10, INK)
    _draw(canvas, footer, _Box(whole.left, whole.width - 40), 32, REGULAR, 8, MUTED)
    _draw(canvas, str(number), _Box(whole.left, whole.width, True), 32, BOLD, 8, MUTED)
    canvas.setFillColor(ACCENT)
    canvas.rect(MARGIN, TABLE_TOP, TABLE_WIDTH, 1.2, stroke=0, fill=1)


def _draw_row(
    canvas: Canvas,
    row: ListRow,
    boxes: Mapping[str, _Box],
    place: int,
    within: Mapping[int | None, int],
) -> None:
    bottom = TABLE_TOP - place * ROW_HEIGHT
    if place % 2 == 0:
        canvas.setFillColor(STRIPE)
        canvas.rect(MARGIN, bottom, TABLE_WIDTH, ROW_HEIGHT, stroke=0, fill=1)
    for field, box in boxes.items():
        value = getattr(row, field)
        text = "" if value is None else str(value)
        colour = INK if field in ("name", "rating") else MUTED
        if field == "rank" and value in within:
            text = f"{within[value]} ({value})"
        if field == "change" and value:
            text, colour = (f"+{value}", GAIN) if value > 0 else (f"−{-value}", LOSS)
        if field == "deviation" and value:
            text = f"± {(whole_deviation(value) or 0) // 10**6}"
        font = BOLD if field == "rating" else REGULAR
        _draw(canvas, text, box, bottom + 5.2, font, TEXT_SIZE, colour)


def _draw(
    canvas: Canvas, text: str, box: _Box, baseline: float, font: str, size: float, colour: Color
) -> None:
    if text:
        text, size, width = _fitted(text, font, size, box.width)
        canvas.setFont(font, size)
        canvas.setFillColor(colour)
        canvas.drawString(box.left + (box.width - width) * box.flush_right, baseline, text)


@lru_cache(maxsize=8192)
def _fitted(text: str, font: str, size: float, room: float) -> tuple[str, float, float]:
    """Shrink, then cut, text that is too wide. Return it with its size and width."""
    text = _printable(text, font)
    width = stringWidth(text, font, size)
    if width > room:
        size *= max(room / width, SMALLEST_SHRINK)
        while text != "…" and (width := stringWidth(text, font, size)) > room + 0.01:
            text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text, size, width


def _printable(text: str, font: str) -> str:
    """Transliterate letters that the font lacks, or that run from right to left."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    glyphs = getFont(font).face.charToGlyph
    return "".join(
        letter
        if ord(letter) in glyphs and unicodedata.bidirectional(letter) not in ("R", "AL")
        else anyascii(letter)
        for letter in text
    )
