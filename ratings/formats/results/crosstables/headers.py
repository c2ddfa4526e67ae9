"""Find a crosstable's header, and work out its layout from the rows below."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice, pairwise

from ratings.formats.parsing.grid import TOP_ROWS, GridRow
from ratings.formats.parsing.headings import PLAYERS, heading_key
from ratings.formats.parsing.table import locate_columns
from ratings.formats.results.crosstables.cells import parse_cell
from ratings.formats.results.crosstables.layout import (
    LEADING_COLUMNS,
    WIDEST,
    Layout,
    Stack,
    at,
    is_title,
)
from ratings.formats.results.crosstables.squares import lettered_square, numbered_square

HEADINGS = {
    "name": [
        *PLAYERS["name"],
        *("namn", "navn", "nombre", "nome", "nimi", "jmeno", "meno", "nazwisko", "nev", "nume"),
        *("ime", "imya", "isim", "onoma"),
        *PLAYERS["last_name"],
    ],
    "first_name": PLAYERS["first_name"],
    "member_id": [
        *("locid", "localid", "uscfid"),
        *(key for key in PLAYERS["id"] if not key.startswith("n")),
    ],
    "fide_id": PLAYERS["fide_id"],
    "other_id": ["fmjdid", "intlid"],
    "rating": [*PLAYERS["rating"], "rtng", "rtgn", "rtgi", "elon", "eloi", "fmjd", "loc"],
    "fide_rating": ["rtgi", "eloi", *PLAYERS["fide_rating"]],
    "rating_system": ["uschessratingsystem"],
    "federation": [*PLAYERS["federation"], "feder", "cn"],
    "title": PLAYERS["title"],
    "sex": PLAYERS["sex"],
    "club": [*PLAYERS["club"], "clubcity"],
    "total": [*PLAYERS["points"], "pt", "pkt", "ptn", "total", "totaal", "tot", "score"],
}
SPANS = (range(1), range(2), range(3), range(-1, 2))
PLAYERS_TRIED = 15
TITLE_ROWS = 5

NUMBERED = re.compile(
    r"(?!tb|wtg|des|dep|page|player|speler|joueur|score)([a-z]{0,6})0*([1-9][0-9]{0,2})([a-z]{0,6})"
)
_DAY = re.compile(
    r"(?:[0-9]{4}-)?[0-9]{1,2}[/-][0-9]{1,2}(?:[/-][0-9]{2,4})?|(?:[0-9]+\.){2}[0-9]*"
)
_NAMES = (re.compile(r"[^\W\d]{2,}[ ,]+[^\W\d]"), re.compile(r"^(?![A-Z]{3}$)[^\W\d]{3}"))


def find_layout(rows: list[GridRow]) -> Layout | None:
    for place, header in enumerate(rows[:TOP_ROWS]):
        below = rows[place + 1 : place + TOP_ROWS]
        bare = _headed(header, rows[:place], below)
        if bare is None or _is_no_header(bare, below):
            continue
        for numbered in _numbered_columns(header):
            is_plausible = 1 in numbered or bare.has_name_heading
            if is_plausible and (layout := _fitted(replace(bare, numbered=numbered), below)):
                return layout
        if layout := lettered_square(bare, below):
            return layout
    return None


def _is_no_header(bare: Layout, below: list[GridRow]) -> bool:
    """Tell a player's row, or a title such as “Group 1, page 1”, from a header without “Name”."""
    header = bare.header
    if "name" in known_columns(header):
        return False
    if header.cells[0][:1].isdigit() and bare.cell(header, "name"):
        return True
    own = max((len(each) for each in _numbered_columns(header) if 1 in each), default=0)
    return any(
        _rounds_in_order(row) > (own if "name" in known_columns(row) else max(own, 2))
        for row in below[:TITLE_ROWS]
    )


def _rounds_in_order(row: GridRow) -> int:
    """Count the headings that go 1, 2, 3 from left to right."""
    counts = [0]
    for numbered in _numbered_columns(row):
        count = 0
        while numbered.get(count + 1, -1) > numbered.get(count, -1):
            count += 1
        counts.append(count)
    return max(counts)


def has_round_headings(row: GridRow) -> bool:
    return "name" in known_columns(row) and _rounds_in_order(row) > 1


def known_columns(row: GridRow) -> dict[str, int]:
    return locate_columns([heading_key(cell) for cell in row.cells[:WIDEST]], HEADINGS)


def _headed(header: GridRow, above: list[GridRow], below: list[GridRow]) -> Layout | None:
    """Place all columns but the rounds. Their headings may be a row higher or lower."""
    if not below or is_title(header):
        return None
    columns, furniture = known_columns(header), list(above)
    upper = max(map(known_columns, above[-2:]), key=len, default={})
    lower = known_columns(below[0])
    if len(upper) < 2:
        upper.pop("name", None)
    if "name" in lower and "name" not in columns:
        upper |= lower
        furniture.append(below[0])
    columns = {role: at_ for role, at_ in upper.items() if not at(header, at_)} | columns
    name = columns["name"] if "name" in columns else _column_of_names(below)
    if name is None:
        return None
    return Layout(header, {**columns, "name": name}, {}, furniture, "name" in columns)


def _column_of_names(rows: list[GridRow]) -> int | None:
    """Find the names without a known heading: distinct, and mostly two words or else one."""
    for pattern in _NAMES:
        for column in range(LEADING_COLUMNS):
            filled = [text[:80] for row in rows if not is_title(row) and (text := at(row, column))]
            names = list(filter(pattern.search, filled))
            if 2 * len(names) > len(filled) and 5 * len(set(names)) > max(len(rows), 5):
                return column
    return None


def _numbered_columns(header: GridRow) -> list[dict[int, int]]:
    """Return the largest sets of headings that differ only in their number, or that are days."""
    sets: dict[tuple[str, ...], dict[int, int]] = defaultdict(dict)
    for column, cell in enumerate(header.cells[:WIDEST]):
        if _DAY.fullmatch(cell):
            sets[()][len(sets[()]) + 1] = column
        elif found := NUMBERED.fullmatch(heading_key(re.sub(r"[.,]0+$", "", cell[:80]))):
            sets[found[1], found[3]].setdefault(int(found[2]), column)
    return sorted(sets.values(), key=len, reverse=True)[:3]


def _fitted(plain: Layout, below: list[GridRow]) -> Layout | None:
    """Find the way of laying out a round under which most cells are results."""
    places = sorted(plain.numbered.values())
    room = min((right - left for left, right in pairwise(places)), default=len(SPANS[-1]))
    if square := numbered_square(plain, below, room):
        return square
    layouts = [replace(plain, span=span) for span in SPANS if len(span) <= room]
    first = next(
        (n for n, row in enumerate(below) if plain.cell(row, "name") and not is_title(row)), 0
    )
    above = replace(plain, stack=Stack.OPPONENTS_ABOVE)
    if first and _merit(above, below[first - 1 : first + 1]):
        layouts.append(above)
    else:
        layouts += [replace(plain, stack=s) for s in (Stack.RESULTS_BELOW, Stack.OPPONENTS_BELOW)]
    merit, best = max(((_merit(each, below), each) for each in layouts), key=lambda pair: pair[0])
    if merit:
        return best
    return plain if any(map(plain.is_paired, plain.players(below))) else None


def _merit(layout: Layout, below: list[GridRow]) -> int:
    """Count the cells with an opponent and a result. It is 0 if most cells mean nothing."""
    players = islice(layout.players(below), PLAYERS_TRIED)
    cells = [parse_cell(text) for row in players for text in layout.results(row).values()]
    games = sum(bool(cell and cell.opponent and cell.mark) for cell in cells)
    return games if games > cells.count(None) else 0
