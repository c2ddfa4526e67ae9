"""The commands at FIDE's size: beside a tenth of that, and publishing beside the driver alone."""

from collections.abc import Iterator

from benchmarks.files import OPENING, PUBLISHED, write_games, write_players
from benchmarks.lines import Line
from benchmarks.sites import Run, Site, scratch_site

PLAYERS, GAMES = 500_000, 1_000_000
MEMORY_LIMIT = 2048


def load_quarter(site: Site, players: int, games: int) -> dict[str, Run]:
    players_file, games_file = site.home / "players.csv", site.home / "games.csv"
    write_players(players_file, players)
    write_games(games_file, players, games)
    opening = ["--list", "national", "--date", OPENING]
    runs = {"import_players": site.command("import_players", players_file, *opening)}
    site.settle()
    runs["import_results"] = site.command("import_results", games_file, "--accept")
    site.settle()
    return runs


def publish_quarter(site: Site) -> dict[str, Run]:
    edition = ["--list", "national", "--date", PUBLISHED]
    runs = {"publish": site.command("publish", *edition)}
    site.settle()
    return runs | {"export_list": site.command("export_list", *edition)}


def measure(site: Site, database: str, scale: float) -> Iterator[Line]:
    """Leaves the large quarter published in `site`, for the pages."""
    players, games = round(PLAYERS * scale), round(GAMES * scale)
    start_up = site.start_up()
    with scratch_site(database) as small:
        tenth = load_quarter(small, players // 10, games // 10) | publish_quarter(small)
    whole = load_quarter(site, players, games)
    with scratch_site(database, copy_of=site) as unpublished:
        whole |= publish_quarter(site)
        floor = float(site.python("-m", "benchmarks.floor", site.url, unpublished.url).output)

    work = f"`publish`, {database}"
    yield Line(work, whole["publish"].less(start_up).seconds, "the driver alone", floor, 3)
    yield Line(work, whole["publish"].megabytes, "2 GB", MEMORY_LIMIT, 1, "MB")
    for name in whole:
        large, small_run = whole[name].less(start_up), tenth[name].less(start_up)
        work = f"`{name}`, {database}"
        yield Line(work, large.seconds, "a tenth of the size", small_run.seconds, 12)
        yield Line(work, large.megabytes, "a tenth of the size", small_run.megabytes, 12, "MB")
