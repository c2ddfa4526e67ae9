"""The least that publishing can cost: the same games fetched and rows written by the driver alone.

Run with the URL of a published database and of its copy from just before. It prints the seconds.
"""

import sqlite3
import sys
import time
from itertools import chain
from typing import Any

import psycopg

from ratings.base.bulk import ROWS_IN_A_STATEMENT, batches

GAMES = """
    SELECT g.id, g.tournament_id, g.white_id, g.black_id, w.player_id, b.player_id, g.white_score,
           g.played, g.day, g.round, g.sequence, g.white_rating, g.black_rating
    FROM tournaments_game g
    JOIN tournaments_participant w ON w.id = g.white_id
    JOIN tournaments_participant b ON b.id = g.black_id
"""
LAST = "(SELECT max(id) FROM lists_edition)"
WRITTEN = {
    "lists_editionrecord": f"edition_id = {LAST}",
    "lists_entry": f"edition_id = {LAST} ORDER BY id",
    "lists_ratedgame": "1 = 1 ORDER BY id",
}
HEADINGS = {"lists_ratingdate": f"current_id = {LAST}", "lists_edition": f"id = {LAST}"}
Table = tuple[list[str], list[Any]]


def connect(url: str) -> Any:
    if url.startswith("sqlite"):
        connection = sqlite3.connect(url.removeprefix("sqlite:///"))
        connection.executescript(
            "PRAGMA foreign_keys=ON; PRAGMA cache_size=-262144; PRAGMA temp_store=MEMORY"
        )
        return connection
    postgresql = psycopg.connect(url)
    postgresql.adapters.register_loader("jsonb", psycopg.types.string.TextLoader)
    return postgresql


def read(connection: Any, table: str, condition: str) -> Table:
    cursor = connection.execute(f"SELECT * FROM {table} WHERE {condition}")
    return [column[0] for column in cursor.description], cursor.fetchall()


def write(connection: Any, table: str, names: list[str], rows: list[Any]) -> None:
    columns = ", ".join(f'"{name}"' for name in names)
    if isinstance(connection, sqlite3.Connection):
        # As the product writes them, which is quicker than `executemany`.
        insert = f"INSERT OR FAIL INTO {table} ({columns}) VALUES "
        places = f"({', '.join('?' * len(names))})"
        for batch in batches(rows, ROWS_IN_A_STATEMENT):
            statement = insert + ", ".join([places] * len(batch))
            connection.execute(statement, list(chain.from_iterable(batch)))
        return
    with connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def main(published_url: str, unpublished_url: str) -> None:
    published, connection = connect(published_url), connect(unpublished_url)
    tables = {table: read(published, table, condition) for table, condition in WRITTEN.items()}
    for table, condition in HEADINGS.items():
        names, (row,) = read(published, table, condition)
        as_draft = [
            None if name == "published_at" else value
            for name, value in zip(names, row, strict=True)
        ]
        write(connection, table, names, [as_draft])
    began = time.perf_counter()
    connection.execute(GAMES).fetchall()
    write_all(connection, tables)
    print(time.perf_counter() - began)


def write_all(connection: Any, tables: dict[str, Table]) -> None:
    for table, (names, rows) in tables.items():
        write(connection, table, names, rows)
    connection.commit()
    connection.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
