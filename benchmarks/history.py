"""Importing a history: beside the driver alone and a quarter of the size, and a player's pages."""

import csv
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from benchmarks.files import OPENING, PUBLISHED, write_games, write_players
from benchmarks.lines import Line
from benchmarks.page_times import REQUESTS_A_TURN
from benchmarks.pages import page_times
from benchmarks.sites import Cost, Site, scratch_site

DATES, MEMBERS, GAMES_A_DATE = 36, 4_500, 12_000
"""About Belgium's twelve years: 162,000 entries and 432,000 games."""
FIELD, ROUNDS = 50, 2
"""Short events, since old results name nearly as many participants as games."""
OF_THE_BUSIEST = 56
"""Further games a date, which bring the player whose pages are timed to about 2,200."""
MEMORY_LIMIT = 1024


def measure(database: str, scale: float) -> Iterator[Line]:
    members, games = max(round(MEMBERS * scale), 100), max(round(GAMES_A_DATE * scale), 100)
    dates, requests = (DATES, REQUESTS_A_TURN) if scale >= 0.1 else (4, 1)
    with scratch_site(database, migrated=False) as without:
        _publish_a_quarter(without, members, games)
        player, opponent = _two_players(without)
        with scratch_site(database, copy_of=without) as site:
            part = _import(site, dates // 4, members, games, player)
        with scratch_site(database, copy_of=without) as site:
            whole = _import(site, dates, members, games, player)
            addresses = _addresses(player, opponent)
            beside, times = (page_times(each, addresses, requests) for each in (without, site))
            floor = float(without.python("-m", "benchmarks.history_floor", site.url, without.url))

    work = f"`import_history`, {database}"
    yield Line(work, whole.seconds, "the driver alone", floor, 3)
    yield Line(work, whole.megabytes_in_all, "1 GB", MEMORY_LIMIT, 1, "MB")
    yield Line(work, whole.seconds, "a quarter of the dates", part.seconds, 4.8)
    yield Line(work, whole.megabytes, "a quarter of the dates", max(part.megabytes, 1), 4.8, "MB")
    for name, milliseconds in times.items():
        yield Line(f"{name}, {database}", milliseconds, "no history", beside[name], 2, "ms")


def _publish_a_quarter(site: Site, members: int, games: int) -> None:
    write_players(site.home / "players.csv", members)
    write_games(site.home / "games.csv", members, games)
    site.commands(
        ["migrate"],
        ["import_players", site.home / "players.csv", "--list=national", f"--date={OPENING}"],
        ["import_results", site.home / "games.csv", "--accept"],
        ["publish", "--list=national", f"--date={PUBLISHED}"],
    )


def _import(site: Site, dates: int, members: int, games: int, busiest: int) -> Cost:
    folder = site.home / "history"
    folder.mkdir()
    header, *present = _players(site.home / "present.csv", members)
    former = _players(site.home / "former.csv", members * 4 // 3)[members + 1 :]
    steady = members * 2 // 3
    for back in range(dates):
        day = _quarters_before_opening(back + 1)
        rows = present[:steady] + (present[steady:] + former)[back % 2 :: 2]
        _write_list(folder / f"list-{day}.csv", header, rows, back)
        results = folder / f"games-{_quarters_before_opening(back)}.csv"
        write_games(results, members, games, day, FIELD, ROUNDS)
        others = [row[header.index("id")] for row in present]
        others.remove(str(busiest))
        with (folder / f"more-{results.name}").open("w", encoding="utf-8") as file:
            file.write("date,white,black,result,tournament\n")
            for at in range(OF_THE_BUSIEST):
                other = others[(back * OF_THE_BUSIEST + at) * 7 % len(others) // 3]
                result = ("1-0", "0-1", "1/2")[at % 3]
                file.write(f"{day},{busiest},{other},{result},Busy {at // 6}\n")
    return site.cost_of("import_history", "--list", "national", folder)


def _players(path: Path, count: int) -> list[list[str]]:
    write_players(path, count)
    with path.open(encoding="utf-8") as file:
        return list(csv.reader(file))


def _write_list(path: Path, header: list[str], rows: list[list[str]], back: int) -> None:
    """Write the players with ratings that differ from list to list."""
    at = header.index("rating")
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(header)
        for number, row in enumerate(rows):
            rating = row[at] and int(row[at]) + number * back % 61 - 30
            table.writerow([*row[:at], rating, *row[at + 1 :]])


def _quarters_before_opening(count: int) -> date:
    year, month = divmod(OPENING.year * 12 + OPENING.month - 1 - 3 * count, 12)
    return date(year, month + 1, 1)


def _two_players(site: Site) -> tuple[int, int]:
    """Someone who is on every past list, and an opponent of theirs."""
    with (site.home / "games.csv").open(encoding="utf-8") as games:
        return min(
            (int(row["white"]), int(row["black"]))
            for row in csv.DictReader(games)
            if row["black"].isdigit()
        )


def _addresses(player: int, opponent: int) -> dict[str, str]:
    return {
        "a player": f"/players/{player}/",
        "a player's results": f"/players/{player}/results/",
        "head to head": f"/players/{player}/results/?against={opponent}",
        "a player's sheet": f"/players/{player}/national/{PUBLISHED}/",
        "API, a player": f"/api/v1/players/{player}/",
    }
