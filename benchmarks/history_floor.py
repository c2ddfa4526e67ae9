"""The least that importing a history can cost: the same rows written by the driver alone.

Run with the URL of a database with a history, and of its copy from before. It prints the seconds.
"""

import sys
import time

from benchmarks.floor import connect, read, write_all

TABLES = (
    *("players_club", "players_player", "players_nameword"),
    *("tournaments_tournament", "tournaments_participant", "tournaments_game"),
    *("lists_pastlist", "lists_pastfile", "lists_pastgame", "lists_pastentry"),
)


def main(with_history_url: str, without_url: str) -> None:
    source, connection = connect(with_history_url), connect(without_url)
    tables = {}
    for table in TABLES:
        (last,) = connection.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()
        tables[table] = read(source, table, f"id > {last} ORDER BY id")
    began = time.perf_counter()
    write_all(connection, tables)
    print(time.perf_counter() - began)


if __name__ == "__main__":
    main(*sys.argv[1:])
