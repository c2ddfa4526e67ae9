"""A rating list as the Belgian federation's zipped SQLite file, which pairing programs load."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from anyascii import anyascii

from ratings.formats.exports.row import ListRow
from ratings.words import Refusal, say

INNER_NAME = "players.sqlite"
NAME_WIDTH = 32
CREATE = """
CREATE TABLE players(
    IdNumber INT PRIMARY KEY NOT NULL UNIQUE, Name VARCHAR(32), Sex VARCHAR(1),
    Birthday VARCHAR(10), Fed VARCHAR(2), Club INT, Affiliated INT(1), Elo INT, EloPrevious INT,
    Gain INT, Games INT, GamesPrevious INT, Performance REAL, Opponents INT, LastGames VARCHAR(10),
    Border INT(1), Arbiter VARCHAR(4), NatPlayer VARCHAR(4), NatFideSign VARCHAR(3), G INT(1),
    Died INT(1), FideId INT, LoginModif VARCHAR(20), DateModif DATETIME
)
"""
INSERT = """
INSERT INTO players VALUES (
    :id, :name, :sex, :birthday, '', :club, 1, :rating, :previous, :change, :games,
    :previous_games, :points, :opponents, :last_played, 0, '', :federation, :federation, 0, 0,
    :fide_id, NULL, NULL
)
"""


def write_belgian_list(rows: Iterable[ListRow], out: IO[bytes]) -> None:
    """Write the zipped list. `club` must hold club numbers. Rows without an id are left out."""
    with TemporaryDirectory() as folder:
        path = Path(folder, INNER_NAME)
        try:
            _fill(path, rows)
        except sqlite3.IntegrityError as fault:
            raise Refusal(
                say("The Belgian list holds ids as numbers, and two of these are the same number.")
            ) from fault
        # With no time of writing inside, the same list always gives the same bytes.
        member = ZipInfo(INNER_NAME)
        member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
        with ZipFile(out, "w") as archive, archive.open(member, "w") as packed:  # noqa: SIM117
            with path.open("rb") as database:
                copyfileobj(database, packed)


def _fill(path: Path, rows: Iterable[ListRow]) -> None:
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute(CREATE)
        database.executemany(INSERT, (_record(row) for row in rows if row.member_id))
        database.execute("CREATE INDEX IdxClub ON players(Club)")
        database.execute("CREATE INDEX IdxName ON players(Name)")


def _record(row: ListRow) -> dict[str, object]:
    rating, games = row.rating or 0, row.games or 0
    return {
        "id": row.member_id,
        "name": anyascii(row.name)[:NAME_WIDTH],
        "sex": row.sex,
        "birthday": f"{row.birth_year}-01-01" if row.birth_year else None,
        "club": row.club or 0,
        "rating": rating,
        "previous": 0 if row.change is None else rating - row.change,
        "change": row.change or 0,
        "games": games,
        "previous_games": max(0, games - (row.period_games or 0)),
        "points": row.points or 0,
        "opponents": row.opponents_total or 0,
        "last_played": row.last_played.isoformat() if row.last_played else None,
        "federation": row.federation,
        "fide_id": row.fide_id or 0,
    }
