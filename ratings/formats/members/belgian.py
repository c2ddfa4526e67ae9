"""The Belgian federation's member list, as SQLite or dBase, which pairing programs load."""

import logging
import sqlite3
import struct
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import dbf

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


def read_belgian_list(data: bytes) -> list[MemberRow]:
    records = _sqlite_records(data) if data.startswith(SQLITE_START) else _dbf_records(data)
    members = []
    try:
        for number, record in enumerate(records, 1):
            try:
                members.append(_member(record, number))
            except Refusal as fault:
                raise Refusal(fault.cause, number) from None
    except _DAMAGE as fault:
        raise Refusal(
            say("This is not a Belgian member list, or it is damaged. Download it again.")
        ) from fault
    return members


def _sqlite_records(data: bytes) -> Iterator[dict[str, str]]:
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
        for row in cursor:
            yield dict(zip(names, map(_text, row), strict=True))


def _dbf_records(data: bytes) -> Iterator[dict[str, str]]:
    """Yield each record, with the column names of the SQLite list."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "players.dbf")
        path.write_bytes(data)
        table = dbf.Table(str(path), codepage="cp1252", unicode_errors="replace")
        with closing(table.open()):
            names = [name for name in table.field_names if name in SQLITE_NAMES]
            for row in table:
                if not dbf.is_deleted(row):
                    record = {SQLITE_NAMES[name]: _text(row[name]) for name in names}
                    yield {**record, "affiliated": str(record["suppress"] not in TRUE)}


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()


def _member(record: Mapping[str, str], number: int) -> MemberRow:
    games = cells.read_game_count(record["games"]) or 0
    member = MemberRow(
        member_id=cells.read_id(record["idnumber"]),
        name=cells.read_text(record["name"]),
        club=None if record["club"] in ("", "0") else cells.read_text(record["club"]),
        affiliated=record["affiliated"] in TRUE and record.get("died") not in TRUE,
        birth_year=_birth_year(record["birthday"]),
        sex=read_sex(record["sex"]) or None,
        federation=cells.read_text(record.get("natfidesign", ""), LONGEST_CODE) or None,
        title=cells.read_text(record.get("title", ""), LONGEST_CODE) or None,
        fide_id=cells.read_fide_id(record.get("fideid", "")),
        rating=cells.read_rating(record["elo"]),
        games=games,
        # The list fills this in for people who never played, too.
        last_played=parse_date(record["lastgames"]) if games else None,
        line=number,
    )
    # From the 20th game on, these two columns only cover the last period.
    if 0 < games < PROVISIONAL_GAMES:
        member.opponents_total = cells.read_whole(record["opponents"], MOST_OPPONENTS_TOTAL)
        member.half_points = read_half_points(record["performance"])
    return member


def _birth_year(birthday: str) -> int | None:
    """Read the year. An impossible one is ignored, since users cannot edit this file."""
    try:
        return read_birth_year(birthday[:4])
    except Refusal:
        return None
