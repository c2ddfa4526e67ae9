"""A list page beside a stock table, far pages beside the first, and a live page over the years."""

import csv
import json
from collections.abc import Iterator
from datetime import date

from benchmarks.commands import PLAYERS, load_quarter, publish_quarter
from benchmarks.files import OPENING, PUBLISHED, write_games, write_players
from benchmarks.lines import Line
from benchmarks.page_times import REQUESTS_A_TURN, STOCK, WARM
from benchmarks.sites import Site, scratch_site

BELGIAN_PLAYERS = 6_000
LIST = "/lists/national/"
FEW_PERIODS, MANY_PERIODS = 13, 130
MEMBERS, GAMES_A_PERIOD, FIELD, ROUNDS = 200, 400, 50, 8


def measure(database: str, scale: float) -> Iterator[Line]:
    requests = REQUESTS_A_TURN if scale >= 0.1 else 1
    for lines in (_beside_stock, _far_pages, _live_page):
        yield from lines(database, scale, requests)


def _beside_stock(database: str, scale: float, requests: int) -> Iterator[Line]:
    players = max(round(BELGIAN_PLAYERS * scale), 200)
    with scratch_site(database) as site:
        load_quarter(site, players, 2 * players)
        publish_quarter(site)
        times = page_times(site, {"cold": LIST, "stock": STOCK, "warm": LIST + WARM}, requests)
    for name, share in ("cold", 1 / 6), ("warm", 1 / 30):
        work = f"a list page, {name}, {database}"
        yield Line(work, times[name], "stock django-tables2", times["stock"], share, "ms")


def _far_pages(database: str, scale: float, requests: int) -> Iterator[Line]:
    players = round(PLAYERS * scale)
    last, by_name = (players - 1) // 100 + 1, f"{LIST}?sort=name"
    far = {
        "the middle page by name": f"{by_name}&page={last // 2 + 1}",
        "the last page by name": f"{by_name}&page={last}",
        "the last page from Z to A": f"{LIST}?sort=-name&page={last}",
        "a far page of men": f"{LIST}?sex=M&page={last * 3 // 4 + 1}",
        "a far page of seniors by name": f"{by_name}&age=s50&page={last // 3 + 1}",
    }
    with scratch_site(database) as site:
        write_players(file := site.home / "players.csv", players)
        site.commands(["import_players", file, "--list", "national", "--date", OPENING])
        # No chore has run here, so this one request has to build the list's index.
        once = page_times(site, {"first": by_name, "far": f"{by_name}&page={last}"}, 1)["far"]
        times = page_times(site, {"first": by_name} | far, requests)
    first = ("the first page by name", times["first"])
    for name in far:
        yield Line(f"{name}, {database}", times[name], *first, 3, "ms")
    yield Line(f"the far page that builds the index, {database}", once, *first, unit="ms")


def _live_page(database: str, scale: float, requests: int) -> Iterator[Line]:
    """SQLite has no statistics here."""
    periods = [max(round(count * scale), 1) for count in (FEW_PERIODS, MANY_PERIODS)]
    with scratch_site(database) as young, scratch_site(database) as old:
        pages = [
            (site, _fill(site, count)) for site, count in zip((young, old), periods, strict=True)
        ]
        few, many = (page_times(site, {"live": page}, requests)["live"] for site, page in pages)
    work = f"a player's live page after {periods[1]} periods, {database}"
    yield Line(work, many, f"{periods[0]} periods", few, 2, "ms")


def _fill(site: Site, periods: int) -> str:
    """Publish so many quarters, accept one more, and return the live page of someone in that."""
    last = PUBLISHED.year * 12 + PUBLISHED.month - 1
    days = [
        date(month // 12, month % 12 + 1, 1) for month in range(last - 3 * periods, last + 1, 3)
    ]
    players, quarter, games = (site.home / f"{name}.csv" for name in ("players", "one", "games"))
    write_players(players, MEMBERS)
    rows = []
    for day in days:
        write_games(quarter, MEMBERS, GAMES_A_PERIOD, day, FIELD, ROUNDS)
        heading, *latest = quarter.read_text(encoding="utf-8").splitlines()
        rows += latest
    games.write_text("\n".join([heading, *rows]), encoding="utf-8")
    site.commands(
        ["import_players", players, "--list", "national", "--date", days[0]],
        ["import_results", games, "--accept"],
        *(["publish", "--list", "national", "--date", day] for day in days[1:]),
    )
    return f"/players/{next(csv.DictReader([heading, rows[-1]]))['white']}/live/"


def page_times(
    site: Site, addresses: dict[str, str], requests: int = REQUESTS_A_TURN
) -> dict[str, float]:
    seconds = json.loads(site.python("-m", "benchmarks.page_times", requests, *addresses.values()))
    return {name: 1000 * each for name, each in zip(addresses, seconds, strict=True)}
