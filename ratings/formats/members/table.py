"""The players table: a row for each member, with or without their standing."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import lru_cache, partial

from ratings.formats.countries import country_code
from ratings.formats.findings import FAULTS_TOLD, Finding
from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.formats.members.columns import check_columns, drop_other_figures
from ratings.formats.members.decimals import HIGHEST, read_decimal, read_unrounded_rating, rounded
from ratings.formats.members.finding import find_players_tables
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing import cells
from ratings.formats.parsing.dates import parse_date
from ratings.formats.parsing.grid import Grid
from ratings.formats.parsing.headings import PLAYERS
from ratings.formats.parsing.table import HeadedGrid
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout
from ratings.names.folding import fold
from ratings.words import Refusal, say

NAME_COLUMNS = ("id", "name", "last_name", "first_name", "name_prefix")
DATE_COLUMNS = ("member_from", "member_until", "last_played")
STATUSES = ("unrated", "provisional", "established", "inactive")
SEXES = {
    **dict.fromkeys(["m", "male", "man", "h", "homme", "masculin", "mannlich"], "M"),
    **dict.fromkeys(["f", "female", "w", "woman", "v", "vrouw", "femme", "feminin"], "F"),
    **dict.fromkeys(["weiblich", "frau"], "F"),
}
EARLIEST_BIRTH_YEAR = 1850
LONGEST_CODE = 32
LONGEST_STATE = 100_000
MOST_OPPONENTS_TOTAL = HIGHEST_INPUT_RATING * cells.MOST_GAMES
_NO_DATE = re.compile(r"(?:9999|0000)[-/.]|[0-9]{2}[-/.][0-9]{2}[-/.](?:9999|0000)")
"""What databases export for “never” and “unknown”."""
_POINTS = re.compile(r"([0-9]{0,6})\s?(?:(½|[.,]50*)|[.,]0*)?")


def read_players_table(
    grids: list[Grid], layout: TableLayout = AS_FOUND, *, ids_optional: bool = False
) -> tuple[list[MemberRow], list[Finding]]:
    """Read the first sheet of players. A faulty row is left out, and becomes an error."""
    table, *others = find_players_tables(grids, layout, ids_optional=ids_optional)
    readers = _readers(table)
    members = []
    for line, row in table.rows(*NAME_COLUMNS, *readers):
        if table.errors >= FAULTS_TOLD:
            break
        try:
            members.append(_member(table, line, row, readers))
        except Refusal as fault:
            table.add_error(fault.cause, line)
    drop_other_figures(table, members)
    check_columns(table, members)
    for other in others:
        cause = say(
            "Only the sheet “{first}” was read. The sheet “{other}” lists players too.",
            first=table.grid.sheet,
            other=other.grid.sheet,
        )
        table.warn(cause)
    return members, table.findings


def _readers(table: HeadedGrid) -> dict[str, Callable[[str], object]]:
    """Return the cell reader of each optional column that the table has."""
    dates = table.dates(*DATE_COLUMNS)
    code = lru_cache(maxsize=1024)(partial(cells.read_text, longest=LONGEST_CODE))
    readers: dict[str, Callable[[str], object]] = {
        **dict.fromkeys(DATE_COLUMNS, lambda t: None if _NO_DATE.match(t) else dates.read(t)),
        "federation": lru_cache(maxsize=1024)(lambda t: country_code(code(t)) or code(t)),
        "title": code,
        "rating_class": lru_cache(maxsize=1024)(cells.read_class),
        **{column: cells.read_rating for column in PLAYERS if column.endswith("rating")},
        "club": lru_cache(maxsize=8192)(lambda t: cells.read_text(cells.numeric_id(t) or t)),
        "birth_year": read_birth_year,
        "sex": read_sex,
        "games": cells.read_game_count,
        "status": lru_cache(maxsize=64)(partial(_read_status, table=table)),
        "fide_id": cells.read_fide_id,
        "opponents_total": partial(cells.read_whole, highest=MOST_OPPONENTS_TOTAL),
        "points": read_half_points,
        "state": partial(cells.read_text, longest=LONGEST_STATE),
        **{column: partial(read_decimal, highest=most) for column, most in HIGHEST.items()},
    }
    if "deviation" in table.columns:
        readers["rating"] = read_unrounded_rating
    return {column: reader for column, reader in readers.items() if column in table.columns}


def _member(
    table: HeadedGrid, line: int, row: tuple[str, ...], readers: dict[str, Callable[[str], object]]
) -> MemberRow:
    member = MemberRow(cells.read_id(row[0]), cells.read_text(_name(*row[1:5])), line=line)
    for (column, reader), cell in zip(readers.items(), row[5:], strict=True):
        try:
            if cell and cell.lower() not in cells.BLANKS:
                setattr(member, "half_points" if column == "points" else column, reader(cell))
        except Refusal as fault:
            cause = table.in_column(column, fault.cause)
            if column not in HIGHEST:
                raise Refusal(cause, line) from None
            member.unreadable += ((column, cause),)
    given: object = member.rating
    if isinstance(given, Decimal):
        member.rating, member.exact_rating = rounded(given) or None, given
    return member


def _name(name: str, last: str, first: str, prefix: str) -> str:
    """Build the name. Beside a first name, “name” is the surname, unless it holds both."""
    if name and (last or not first or f" {fold(first)} " in f" {fold(name)} "):
        return name
    surname = f"{prefix} {last or name}".strip()
    return ", ".join(filter(None, (surname, first)))


@lru_cache(maxsize=65536)
def read_birth_year(text: str) -> int | None:
    """Read the year from a year or a whole date."""
    this_year, text = date.today().year, cells.plain_number(text)
    if day := parse_date(text) or parse_date(text, True):
        short = str(day.year) not in text and not text.isdigit()
        year = day.year - 100 if short and day.year > this_year else day.year
    elif found := re.fullmatch(r"([0-9]{4})(?:[-/.,][-/. 0]*)?", text[:16]):
        year = int(found[1])
    else:
        year = cells.read_whole(text, this_year) or 0
    if year and not EARLIEST_BIRTH_YEAR <= year <= this_year:
        raise Refusal(say("“{text}” is not a year of birth. Write it like 1985.", text=text[:40]))
    return year or None


@lru_cache(maxsize=64)
def read_sex(text: str) -> str:
    """Return `M`, `F`, or empty for anything else."""
    return SEXES.get(fold(text[:LONGEST_CODE]), "")


@lru_cache(maxsize=1024)
def read_half_points(text: str) -> int:
    if found := _POINTS.fullmatch(cells.plain_number(text)):
        return 2 * int(found[1] or 0) + bool(found[2])
    raise Refusal(say("“{text}” is not a number of whole or half points.", text=text[:40]))


def _read_status(text: str, table: HeadedGrid) -> str | None:
    if text.lower() in STATUSES:
        return text.lower()
    table.note(say("“{text}” is not the status of a rating, and was left aside.", text=text[:40]))
    return None
