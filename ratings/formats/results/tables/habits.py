"""Ways in which people lay out a table of results, which a reading cell by cell would get wrong."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ratings.formats.event import Event, Pairing
from ratings.formats.parsing.headings import OPPONENT_WORDS, heading_words
from ratings.formats.parsing.scores import notation_of, plain_result
from ratings.formats.parsing.table import HeadedGrid
from ratings.words import say


def locate_spread_result(table: HeadedGrid) -> None:
    """Read a result that runs on under empty headings, `1 | 0` or `1 | - | 0`, as two scores."""
    first = table.columns.get("result")
    if first is None or not table.header.line:
        return
    rows = [row.cells[first:] + [""] * 3 for row in table.top]
    rows = [cells for cells in rows if cells[0]]
    dashed = 2 * sum(plain_result(cells[1]) == "-" for cells in rows) > len(rows)
    step = 2 if dashed else 1
    beside = range(first + 1, first + step + 1)
    headings = table.header.cells
    if any(at >= len(headings) or headings[at] or at in table.columns.values() for at in beside):
        return
    pairs = [f"{cells[0]}-{cells[step]}" for cells in rows if cells[step]]
    scales = Counter(map(notation_of, pairs))
    # Without the dash, a column of ones may as well be the round.
    on_one_scale = (scales["chess"] > 0) != (scales["draughts"] > 0) and set(pairs) != {"1-1"}
    fitting = len(pairs) if dashed else on_one_scale * (scales["chess"] + scales["draughts"])
    if 2 * fitting > len(rows):
        table.columns["white_score"] = table.columns.pop("result")
        table.columns["black_score"] = first + step


def dates_from_above(table: HeadedGrid) -> dict[int, str]:
    """Return the date of each undated line, if every day is written only on its first row."""
    lines, days, above, tournament = {}, Counter[str](), "", ""
    for line, (cell, name) in replace(table, findings=[]).rows("date", "tournament"):
        if name and name != tournament:
            above, tournament = "", name
        if cell:
            above = cell
            days[cell] += 1
        else:
            lines[line] = above
    is_habit = min(len(days), len(lines)) > 1 and all(lines.values()) and max(days.values()) == 1
    return lines if is_habit else {}


def names_opponents(headings: Sequence[str]) -> bool:
    return any(heading_words(heading) & OPPONENT_WORDS for heading in headings)


def count_both_sides_once(event: Event) -> None:
    """Drop each game's second row, if most games are listed from both players' sides."""
    waiting = Counter[object]()
    kept: list[Pairing] = []
    again: list[Pairing] = []
    for game in event.pairings:
        when = (game.day, game.round, game.played)
        sides = ((game.white, game.white_score), (game.black, game.black_score))
        if waiting[when, sides[::-1]]:
            waiting[when, sides[::-1]] -= 1
            again.append(game)
        else:
            waiting[when, sides] += 1
            kept.append(game)
    if 2 * len(again) > len(kept):
        event.pairings = kept
        cause = say(
            "Games that are listed from both players' sides, and count once: {count}.",
            count=len(again),
        )
        event.warn(cause, again[0].line)
