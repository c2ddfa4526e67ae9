"""Pages at FIDE's size beside Belgium's."""

import csv
from collections.abc import Iterator
from urllib.parse import quote

from benchmarks.commands import PLAYERS, load_quarter, publish_quarter
from benchmarks.files import PUBLISHED, write_games
from benchmarks.lines import Line
from benchmarks.pages import BELGIAN_PLAYERS, LIST, page_times
from benchmarks.sites import Site, scratch_site


def measure(large: Site, database: str, scale: float) -> Iterator[Line]:
    """`large` holds the published quarter that the commands were measured on."""
    few = max(round(BELGIAN_PLAYERS * scale), 200)
    with scratch_site(database) as small:
        load_quarter(small, few, 2 * few)
        publish_quarter(small)
        beside = page_times(small, _addresses(small, few))
    times = page_times(large, _addresses(large, round(PLAYERS * scale)))
    for name, milliseconds in times.items():
        yield Line(f"{name}, {database}", milliseconds, f"{few:,} players", beside[name], 2, "ms")


def _addresses(site: Site, players: int) -> dict[str, str]:
    """Also accepts games of the next period, a fifth as many as there are players."""
    pending = site.home / "pending.csv"
    write_games(pending, players, max(players // 5, 400), PUBLISHED)
    site.command("import_results", pending, "--accept")
    site.settle()
    with (
        pending.open(encoding="utf-8") as games,
        (site.home / "players.csv").open(encoding="utf-8") as members,
    ):
        playing = next(csv.DictReader(games))["white"]
        name = next(csv.DictReader(members))["name"]
    return {
        "home": "/",
        "first page": LIST,
        "last page": f"{LIST}?page={(players - 1) // 100 + 1}",
        "filtered by class and sex": f"{LIST}?class=C&sex=F",
        "filtered to women under 16": f"{LIST}?sex=F&age=u16",
        "filtered by club": f"{LIST}?club=101",
        "search": f"/players/?q={quote(name)}",
        "a player with a live rating": f"/players/{playing}/",
        "API, a page of entries": "/api/v1/lists/national/entries/?page=2",
        "API, a player": f"/api/v1/players/{playing}/",
    }
