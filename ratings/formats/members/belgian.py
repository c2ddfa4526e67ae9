"""The Belgian federation's member list, as SQLite or dBase, which pairing programs load."""

import logging
import sqlite3
import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import dbf

from ratings.formats.event import MOST_OF_A_KIND
from ratings.formats.findings import Finding, Grade
from ratings.formats.members.row import MemberRow
from ratings.formats.members.table import (
    LONGEST_CODE,
    MOST_OPPONENTS_TOTAL,
    read_birth_year,
    read_half_points,
    read_sex,
)
from ratings.formats.parsing import cells
from ratings.formats.parsing.dates import parse_date
from ratings.words import Refusal, say

SQLITE_START = b"SQLite format 3\0"
PROVISIONAL_GAMES = 20
SQLITE_NAMES = {
    "MATRICULE": "idnumber",
    "NOM_PRENOM": "name",
    "SEXE": "sex",
    "DATE_NAISS": "birthday",
    "CLUB": "club",
    "ELO_CALCUL": "elo",
    "PART_CALCU": "games",
    "PERFORMAN": "performance",
    "ADVERSAIRE": "opponents",
    "DER_JEUX": "lastgames",
    "NATFIDE": "natfidesign",
    "FIDE": "fideid",
    "TITRE": "title",
    "DECEDE": "died",
    "SUPPRESS": "suppress",
}
TRUE = {"1", "True"}
Record = Mapping[str, str | None]
"""A row by the SQLite list's column names. A cell that cannot be read is None."""
# The dBase library ends in a NameError at a bad logical field.
_DAMAGE = (
    sqlite3.Error,
    dbf.DbfError,
    struct.error,
    ValueError,
    LookupError,
    NameError,
    MemoryError,
)

# The library logs a damaged record, personal data and all, before it raises.
logging.getLogger("dbf").disabled = True


def is_belgian_list(data: bytes) -> bool:
    return data.startswith(SQLITE_START) or (data[:1] == b"\x03" and b"MATRICULE\0" in data[:4096])


def read_belgian_list(data: bytes) -> tuple[list[MemberRow], list[Finding]]:
    """Return the members, and warnings. Users cannot edit this file, so a bad cell is left out."""
    records = _sqlite_records(data) if data.startswith(SQLITE_START) else _dbf_records(data)
    damaged = Refusal(
        say("This is not a Belgian member list, or it is damaged. Download it again.")
    )
    members, findings, number = [], [], 0
    try:
        for number, record in enumerate(records, 1):
            lost: list[str] = []
            member = _member(record, number, lost)
            if member.member_id and member.name:
                members.append(member)
            if lost or not (member.member_id and member.name):
                findings.append(_warning(member, lost))
    except _DAMAGE as fault:
        raise damaged from fault
    if 2 * len(members) < number:
        raise damaged
    if more := findings[MOST_OF_A_KIND:]:
        cause = say("More rows have cells that cannot be read: {count}.", count=len(more))
        findings[MOST_OF_A_KIND:] = [Finding(Grade.WARNING, cause, more[0].line)]
    return members, findings


def _warning(member: MemberRow, lost: list[str]) -> Finding:
    if member.member_id and member.name:
        cause = say(
            "For id {id}, these cells cannot be read, and were left out: {columns}.",
            id=member.member_id,
            columns=", ".join(lost),
        )
    else:
        cause = say("This row has no id or no name that can be read, and was left out.")
    return Finding(Grade.WARNING, cause, member.line)


def _sqlite_records(data: bytes) -> Iterator[Record]:
    with closing(sqlite3.connect(":memory:")) as database:
        # A file last written in WAL mode only opens in memory with these two bytes set back.
        database.deserialize(data[:18] + b"\1\1" + data[20:])
        database.text_factory = lambda raw: raw.decode(errors="replace")
        # A view of that name would run the file's own query.
        query = "SELECT type FROM sqlite_master WHERE lower(name) = 'players'"
        if database.execute(query).fetchall() != [("table",)]:
            raise KeyError("players")
        cursor = database.execute("SELECT * FROM players")
        names = [column[0].lower() for column in cursor.description]
        if not {"idnumber", "name", "elo", "affiliated"} <= set(names):
            raise KeyError("players")
        for row in cursor:
            yield dict(zip(names, map(_text, row), strict=True))


def _dbf_records(data: bytes) -> Iterator[Record]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "players.dbf")
        path.write_bytes(data)
        table = dbf.Table(str(path), codepage="cp1252", unicode_errors="replace")
        with closing(table.open()):
            names = [name for name in table.field_names if name in SQLITE_NAMES]
            for row in table:
                if not dbf.is_deleted(row):
                    record = {SQLITE_NAMES[name]: _dbf_cell(row, name) for name in names}
                    gone = record.get("suppress", "")
                    yield {**record, "affiliated": None if gone is None else str(gone not in TRUE)}


def _dbf_cell(row: Any, name: str) -> str | None:
    try:
        return _text(row[name])
    except _DAMAGE:
        return None


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()


def _member(record: Record, number: int, lost: list[str]) -> MemberRow:
    """Read a row, and add the names of its bad cells to `lost`. Older lists lack some columns."""

    def read(column: str, reader: Callable[[str], Any]) -> Any:
        with suppress(Refusal):
            if (text := record.get(column, "")) is not None:
                return reader(text)
        lost.append(column)
        return None

    code = partial(cells.read_text, longest=LONGEST_CODE)
    games = read("games", lambda text: cells.read_game_count(text) or 0)
    member = MemberRow(
        member_id=read("idnumber", cells.read_id) or "",
        name=read("name", cells.read_text) or "",
        club=read("club", lambda text: None if text in ("", "0") else cells.read_text(text)),
        affiliated=not read("died", TRUE.__contains__) and read("affiliated", TRUE.__contains__),
        birth_year=read("birthday", _birth_year),
        sex=read("sex", read_sex) or None,
        federation=read("natfidesign", code) or None,
        title=read("title", code) or None,
        fide_id=read("fideid", cells.read_fide_id),
        rating=read("elo", cells.read_rating),
        games=games,
        # The list fills this in for people who never played, too.
        last_played=read("lastgames", parse_date) if games else None,
        line=number,
    )
    # From the 20th game on, these two columns only cover the last period.
    if 0 < (games or 0) < PROVISIONAL_GAMES:
        total = read("opponents", partial(cells.read_whole, highest=MOST_OPPONENTS_TOTAL))
        points = read("performance", read_half_points)
        if (points or 0) > 2 * games:
            lost.append("performance")
        elif not {"opponents", "performance"}.intersection(lost):
            member.opponents_total, member.half_points = total, points
    return member


def _birth_year(birthday: str) -> int | None:
    """Read the year. The list gives an impossible one for “unknown”."""
    try:
        return read_birth_year(birthday[:4])
    except Refusal:
        return None
