"""The commands at FIDE's size: beside a tenth of that, and publishing beside the driver alone."""

from collections.abc import Iterator
from statistics import median

from benchmarks.files import OPENING, PUBLISHED, write_games, write_players
from benchmarks.lines import Line
from benchmarks.sites import Cost, Site, scratch_site

PLAYERS, GAMES = 500_000, 1_000_000
MEMORY_LIMIT = 2048
RUNS_OF_A_TENTH = 3
"""They are short, so one busy moment of the machine would move the ratio."""


def load_quarter(site: Site, players: int, games: int) -> dict[str, Cost]:
    players_file, games_file = site.home / "players.csv", site.home / "games.csv"
    write_players(players_file, players)
    write_games(games_file, players, games)
    opening = ["--list", "national", "--date", OPENING]
    return {
        "import_players": site.cost_of("import_players", players_file, *opening),
        "import_results": site.cost_of("import_results", games_file, "--accept"),
    }


def publish_quarter(site: Site) -> dict[str, Cost]:
    edition = ["--list", "national", "--date", PUBLISHED]
    return {name: site.cost_of(name, *edition) for name in ("publish", "export_list")}


def measure(site: Site, database: str, scale: float) -> Iterator[Line]:
    """Leaves the large quarter published in `site`, for the pages."""
    players, games = round(PLAYERS * scale), round(GAMES * scale)
    runs = RUNS_OF_A_TENTH if scale >= 1 else 1
    tenths = [_in_a_new_site(database, players // 10, games // 10) for _ in range(runs)]
    whole = load_quarter(site, players, games)
    with scratch_site(database, copy_of=site) as unpublished:
        whole |= publish_quarter(site)
        floor = float(site.python("-m", "benchmarks.floor", site.url, unpublished.url))

    work = f"`publish`, {database}"
    yield Line(work, whole["publish"].seconds, "the driver alone", floor, 3)
    yield Line(work, whole["publish"].megabytes_in_all, "2 GB", MEMORY_LIMIT, 1, "MB")
    for name, cost in whole.items():
        seconds = median(tenth[name].seconds for tenth in tenths)
        megabytes = max(median(tenth[name].megabytes for tenth in tenths), 1)
        work = f"`{name}`, {database}"
        yield Line(work, cost.seconds, "a tenth of the size", seconds, 12)
        yield Line(work, cost.megabytes, "a tenth of the size", megabytes, 12, "MB")


def _in_a_new_site(database: str, players: int, games: int) -> dict[str, Cost]:
    with scratch_site(database) as site:
        return load_quarter(site, players, games) | publish_quarter(site)
