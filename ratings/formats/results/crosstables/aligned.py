"""Split a crosstable that is aligned with spaces, as Swiss Perfect prints it, into cells."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice, pairwise

from ratings.formats.parsing import fields
from ratings.formats.parsing.grid import SAMPLE_CHARACTERS, TOP_ROWS, GridRow
from ratings.formats.parsing.headings import heading_key
from ratings.formats.results.crosstables.cells import parse_cell
from ratings.formats.results.crosstables.headers import HEADINGS, NUMBERED

LINES_MEASURED = 1000
LONGEST_LINE = 10_000

_PLAIN = str.maketrans("\xa0", " ", "\f")
_TOKEN = re.compile(r"\S+")
_HEADING = re.compile(
    r"(?:rd|rnd|round|ronde|runde)\.? ?[0-9]+\b|[0-9]+\. (?:rd|ronde|runde)\b\.?"
    r"|(?:loc|intl|fide|uscf) id\b|player name|\S+",
    re.IGNORECASE,
)
_NUMBER = re.compile(r" *[0-9]{1,5}\.? +[^\W\d]")
Line = tuple[int, str]


def is_aligned(text: str) -> bool:
    top = islice(_lines(text[:SAMPLE_CHARACTERS]), TOP_ROWS)
    return any(_headings(content) for _, content in top)


def aligned_rows(text: str) -> Iterator[GridRow]:
    """Yield the rows. Each header has its own columns, and a title is a row of one cell."""
    page: list[Line] = []
    for line, content in _lines(text):
        if _headings(content):
            yield from _page_rows(page)
            page = []
        page.append((line, content))
    yield from _page_rows(page)


def _lines(text: str) -> Iterator[Line]:
    for line, found in enumerate(re.finditer(r"^.*", text, re.MULTILINE), 1):
        if content := found[0][:LONGEST_LINE].translate(_PLAIN).expandtabs().rstrip():
            yield line, content


def _headings(content: str) -> list[re.Match[str]]:
    """Return the line's headings if it has those of names and of rounds, or else nothing."""
    if _NUMBER.match(content):
        return []
    found = list(_HEADING.finditer(content))
    keys = [heading_key(each[0]) for each in found]
    has_names = any(key in HEADINGS["name"] for key in keys)
    return found if has_names and "  " in content and any(map(NUMBERED.fullmatch, keys)) else []


def _page_rows(page: list[Line]) -> Iterator[GridRow]:
    headings = _headings(page[0][1]) if page else []
    if not headings:
        yield from (GridRow(line, [content.strip()]) for line, content in page)
        return
    keys = [heading_key(each[0]) for each in headings]
    name = next(at for at, key in enumerate(keys) if key in HEADINGS["name"])
    rounds_from = next(h.start() for h, k in zip(headings, keys, strict=True) if NUMBERED.match(k))
    body = {line: content for line, content in page[1:] if _is_player(content, rounds_from)}
    cuts = _cuts(headings, name, list(islice(body.values(), LINES_MEASURED)))
    texts = [each[0] for each in headings]
    yield GridRow(page[0][0], [*texts[:name], "", "", *texts[name:]])
    for line, content in page[1:]:
        if line in body:
            yield GridRow(line, _cells(content, cuts, name, headings[name].start()))
        else:
            yield GridRow(line, [content.strip()])


def _is_player(content: str, rounds_from: int) -> bool:
    tokens = content[max(rounds_from - 2, 0) :].split()
    has_games = any(cell and cell.opponent for cell in map(parse_cell, tokens))
    return has_games or bool(_NUMBER.match(content) and "  " in content.strip())


def _cuts(headings: list[re.Match[str]], name: int, body: list[str]) -> list[float]:
    """Return where each column ends: in the widest gap that all lines leave, or most do."""
    ink = Counter(at for content in body for at, letter in enumerate(content) if letter != " ")
    cuts = []
    for column, (left, right) in enumerate(pairwise(headings), 1):
        gaps = _gaps(range(left.end(), max(right.start(), left.end() + 1)), ink)
        gap = gaps[0] if column == name else max(reversed(gaps), key=len)
        cuts.append((gap[0] + gap[-1] + 1) / 2)
    after = _gaps(range(headings[-1].end(), max(*ink, 0, headings[-1].end()) + 3), ink)
    return [*cuts, next(gap[0] for gap in after if len(gap) > 1)]


def _gaps(places: range, ink: Counter[int]) -> list[list[int]]:
    least = min(ink[at] for at in places)
    return [list(run) for used, run in groupby(places, ink.__getitem__) if used == least]


def _cells(content: str, cuts: list[float], name: int, name_start: int) -> list[str]:
    """Give each word to the column that holds its middle, so that a slight shift does no harm.

    Two columns without a heading come before the name, for a number and for a title.
    """
    cells: list[list[str]] = [[] for _ in range(len(cuts) + 3)]
    for token in _TOKEN.finditer(content):
        column = bisect(cuts, (token.start() + token.end()) / 2)
        is_early = column == name and token.end() <= name_start
        if is_early and token[0].rstrip(".").isdigit():
            cells[name].append(token[0])
        elif is_early and fields.title_of(token[0]):
            cells[name + 1].append(token[0])
        else:
            cells[column + 2 * (column >= name)].append(token[0])
    return [" ".join(cell) for cell in cells]
