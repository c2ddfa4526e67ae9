"""Recognise a round robin's square: a column for each opponent, and the diagonal crossed out."""

import re
from dataclasses import replace
from itertools import dropwhile, takewhile

from ratings.formats.parsing.grid import GridRow
from ratings.formats.results.crosstables.cells import OUTCOMES, Written, parse_cell
from ratings.formats.results.crosstables.layout import LEADING_COLUMNS, Layout, at, is_title

DIAGONAL = re.compile(r"[*x×#\s.\\—–■█-]*", re.IGNORECASE)
_MEETING = re.compile(r"1/2|0?[.,]5|[012](?:[.,]0)?|\S")
_ONE_GAME = re.compile(r"1/2|0?[.,]5|[01](?:[.,]0)?|[½=+xX*-]?")


def meetings(text: str, opponent: int, cross: str = "x") -> list[Written | None]:
    """Read a cell of the square, which has a mark for each game against that opponent.

    An x is a draw, unless it is what crosses out the diagonal.
    """
    if (whole := parse_cell(text)) and whole.opponent == opponent and text[0].isalpha():
        return [whole]
    letters = {letter: letter for letter in OUTCOMES} | ({} if "x" in cross.lower() else {"x": "="})
    marks = (
        Written(0, "", letters[mark]) if mark in letters else parse_cell(mark)
        for mark in _MEETING.findall(text[:40].lower())
    )
    return [mark and mark._replace(opponent=opponent) for mark in marks]


def numbered_square(plain: Layout, below: list[GridRow], room: int) -> Layout | None:
    """Return the layout as a square, if it is one. `room` is the distance between its columns."""
    layout = replace(plain, all_play_all=True, span=range(room if room == 2 else 1))
    players = list(layout.players(below))[: len(layout.numbered)]
    square = _by_row(layout, players)
    if square is None:
        return None
    cells = [(n, text) for row in players for n, text in plain.results(row).items()]
    if any((cell := parse_cell(text)) and cell.opponent not in (0, n) for n, text in cells):
        return None
    needs_no_proof = plain.has_name_heading and room < 3
    return square if needs_no_proof or _mirrored(square, players) else None


def lettered_square(bare: Layout, below: list[GridRow]) -> Layout | None:
    """Find a square under names, initials or letters: as many columns as there are players."""
    name, header = bare.columns["name"], bare.header
    body = dropwhile(lambda row: not at(row, name) or is_title(row), below)
    players = list(takewhile(lambda row: at(row, name) and not is_title(row), body))
    found = []
    for start in range(name + 1, name + 1 + LEADING_COLUMNS):
        block = range(start, start + len(players))
        layout = replace(bare, numbered=dict(enumerate(block, 1)), all_play_all=True, lettered=True)
        is_headed = all(any(map(str.isalpha, at(header, column))) for column in block)
        if is_headed and (square := _by_row(layout, players)):
            found.append((_mirrored(square, players), square))
    merit, best = max(found, key=lambda pair: pair[0], default=(0, bare))
    if not merit:
        return None
    _add_columns_without_rows(best, players)
    # Initials such as PT may spell a heading.
    taken = set(best.numbered.values())
    return replace(best, columns={k: at_ for k, at_ in best.columns.items() if at_ not in taken})


def _by_row(layout: Layout, players: list[GridRow]) -> Layout | None:
    """Number the columns by the row that has each crossed out, if every row has its own."""
    results = [layout.results(row) for row in players]
    if len(players) < 2:
        return None
    if all(DIAGONAL.fullmatch(each.get(place, "")) for place, each in enumerate(results, 1)):
        return layout
    # The rows were sorted by points, and the columns were not.
    own = [
        [n for n in layout.numbered if DIAGONAL.fullmatch(text := each.get(n, "")) and text != "-"]
        for each in results
    ]
    own = [[n for n in ns if n in each] or ns for ns, each in zip(own, results, strict=True)]
    if any(len(each) != 1 for each in own) or len({ns[0] for ns in own}) < len(layout.numbered):
        return None
    square = replace(layout, numbered={n: layout.numbered[ns[0]] for n, ns in enumerate(own, 1)})
    return square if _mirrored(square, players) else None


def _mirrored(square: Layout, players: list[GridRow]) -> int:
    """Count the cells that hold results from both sides. It is 0 if most cells do not."""
    cells = {
        (place, column): None not in meetings(text, column)
        for place, row in enumerate(players, 1)
        for column, text in square.results(row).items()
        if column != place and column <= len(players)
    }
    count = sum(is_result and cells.get((b, a), False) for (a, b), is_result in cells.items())
    return count if 2 * count > len(cells) else 0


def _add_columns_without_rows(square: Layout, players: list[GridRow]) -> None:
    """Add the columns of further opponents, so that a table that is cut off shows it."""
    block = list(square.numbered.values())
    longest = max(len(at(square.header, column)) for column in block)
    for column, step in ((max(block) + 1, 1), (min(block) - 1, -1)):
        while (heading := at(square.header, column)) and column not in square.columns.values():
            cells = [at(row, column) for row in players]
            if len(heading) > 2 * longest or not all(map(_ONE_GAME.fullmatch, cells)):
                break
            square.numbered[len(square.numbered) + 1] = column
            column += step
