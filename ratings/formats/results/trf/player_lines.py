"""A TRF's player lines. Slices count from 0, where the specification's columns count from 1."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from ratings.formats.event import Entrant, Event
from ratings.formats.parsing import fields
from ratings.formats.results.chart import EMPTY, FAULTY, MOST_ROUNDS, Cell, ChartRow, cell_error
from ratings.words import Refusal, say

NAME_END = 47
FIRST_CELL = 89
CELL_WIDTH = 10
LONGEST_LINE = FIRST_CELL + CELL_WIDTH * MOST_ROUNDS
CELL_GAPS = (1, 6, 8)
FURTHEST_SHIFT = 33
CODES = {
    **{"1": (2, True), "=": (1, True), "½": (1, True), "0": (0, True)},
    **{"+": (2, False), "-": (0, False), "W": (2, False), "D": (1, False), "L": (0, False)},
}
BYE_CODES = {"F": 2, "U": 2, "H": 1, "Z": 0}

_CELL = re.compile(r"  ([ 0-9]{4}) ([WB -]) (.)")
_AFTER_NAME = re.compile(r"(?: [ \d]{4} | \d{5}|\d{5} ).{3} .{11} .{10} [ \d.,]{4} [ \d.]{4}")
_POINTS = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{1,2})?")
_DECIMAL_POINT = re.compile(r"(?<= [0-9])[.,][0-9](?= |$)|(?<= [0-9]{2})[.,][0-9](?= |$)")
_TAIL = re.compile(r" *+[0-9]{1,4}( [wbWB-])(?: \S)?(?: ++[0-9]{1,4} [wbWB-](?: \S)?)*+ *+")


def rejoin(line: str, tail: str) -> str | None:
    """Join a player line with `tail`, if that holds rounds that a mailer wrapped."""
    found = _TAIL.fullmatch(tail)
    if not found or len(line) > LONGEST_LINE:
        return None
    cells = max(0, -((FIRST_CELL - len(line)) // CELL_WIDTH))
    opponent, rest = tail[: found.start(1)], tail[found.start(1) :]
    return line.ljust(FIRST_CELL + cells * CELL_WIDTH) + opponent.strip().rjust(6) + rest


def read_player(text: str, line: int, event: Event, first_round: int = 1) -> ChartRow | None:
    number = text[3:9].strip()
    if not (number.isascii() and number.isdigit() and int(number)):
        cause = say(
            "The start number in columns 5 to 8 is missing or is not a number. "
            "Correct it, or export the file again."
        )
        event.error(cause, line)
        return None
    if len(text) > LONGEST_LINE:
        cause = say("This line has more than {most} rounds. Send them in parts.", most=MOST_ROUNDS)
        raise Refusal(cause, line)
    name, text = _align(text)
    entrant = Entrant(
        name=name.strip(),
        unsure_id=fields.id_of(text[57:69]),
        rating=fields.rating_of(text[47:53], event, line),
        birth_year=fields.year_of(text[69:79]),
        sex=fields.sex_of(text[9:10]),
        federation=fields.federation_of(text[53:57]),
        title=fields.title_of(text[10:14]),
        line=line,
    )
    row = ChartRow(int(number), entrant)
    if _POINTS.fullmatch(points := text[79:85].strip()):
        row.total = float(points.replace(",", "."))
    for round_, at in enumerate(range(FIRST_CELL, len(text), CELL_WIDTH), first_round):
        try:
            cell = _read_cell(text[at : at + CELL_WIDTH].ljust(CELL_WIDTH))
        except Refusal as refusal:
            cell = FAULTY
            cell_error(event, entrant, round_, refusal.cause)
        if cell != EMPTY:
            row.cells[round_] = cell
    return row


@lru_cache(maxsize=65536)
def _read_cell(text: str) -> Cell:
    found = _CELL.fullmatch(text.upper())
    if not found or " " in found[1].strip():
        raise Refusal(
            say(
                "“{text}” is not an opponent, a colour and a result in their columns. "
                "Correct it, or export the file again.",
                text=text.strip(),
            )
        )
    opponent, colour, code = int(found[1].strip() or 0), found[2].strip(" -").lower(), found[3]
    if code in " ?":
        return Cell(opponent, colour) if opponent else EMPTY
    if code in CODES:
        return Cell(opponent, colour, *CODES[code])
    if code not in BYE_CODES:
        raise Refusal(
            say("“{code}” is not a result. Write 1, = or 0, or + or - for a forfeit.", code=text[9])
        )
    if opponent:
        raise Refusal(
            say(
                "“{code}” marks a bye, but there is an opponent. "
                "Enter the game's result, or make the opponent 0000.",
                code=code,
            )
        )
    return Cell(score=BYE_CODES[code])


def _align(text: str) -> tuple[str, str]:
    """Return the name, and the line with the fields after it moved to their proper columns."""
    text = text.ljust(FIRST_CELL)
    for shift in _shifts(text):
        end = NAME_END + shift
        moved = text[:14].ljust(NAME_END) + text[end:].ljust(FIRST_CELL - NAME_END)
        if _fits(moved):
            return text[14:end], moved
    return text[14:NAME_END], text


def _shifts(text: str) -> Iterator[int]:
    """Yield how far the name may have shifted the rest, by byte padding or editing."""
    yield 0
    for point in _DECIMAL_POINT.finditer(text, 82 - FURTHEST_SHIFT, 82 + FURTHEST_SHIFT):
        yield point.start() - 82
    name = text[14:NAME_END]
    yield max(len(name) - len(name.encode()), -FURTHEST_SHIFT)
    yield sum(unicodedata.combining(letter) > 0 for letter in name)


def _fits(text: str) -> bool:
    gaps = "".join(text[FIRST_CELL + at :: CELL_WIDTH] for at in CELL_GAPS)
    return _AFTER_NAME.match(text, NAME_END) is not None and not gaps.strip()
