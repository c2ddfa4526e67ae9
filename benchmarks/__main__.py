"""Every figure of docs/speed.md, each beside its reference, as Markdown."""

import argparse
import json
from collections.abc import Callable, Iterator

from benchmarks import (
    commands,
    correction,
    engine,
    evenings,
    followers,
    history,
    lab,
    large_pages,
    limits,
    pages,
)
from benchmarks.lines import HEADING, Line
from benchmarks.sites import DATABASES, scratch_site

TINY = 0.004


def measure_engine(scale: float) -> Iterator[Line]:
    return (Line(*row.values()) for row in engine.measure(scale))


def measure_lab(scale: float) -> Iterator[Line]:
    return (Line(*row.values()) for row in lab.measure(scale))


def measure_records(scale: float) -> Iterator[Line]:
    for database in DATABASES:
        with scratch_site(database) as site:
            yield from commands.measure(site, database, scale)
            yield from large_pages.measure(site, database, scale)


def measure_pages(scale: float) -> Iterator[Line]:
    for database in DATABASES:
        yield from pages.measure(database, scale)


def measure_correction(scale: float) -> Iterator[Line]:
    for database in DATABASES:
        yield from correction.measure(database, scale)


def measure_evenings(scale: float) -> Iterator[Line]:
    for database in DATABASES:
        yield from evenings.measure(database, scale)


def measure_followers(scale: float) -> Iterator[Line]:
    for database in DATABASES:
        yield from followers.measure(database, scale)


def measure_history(scale: float) -> Iterator[Line]:
    for database in DATABASES:
        yield from history.measure(database, scale)


def figures_of(module: str, scale: float) -> list[dict[str, object]]:
    """For the parts that set Django up themselves, and have no reference to stand beside."""
    script = f"import json, benchmarks.{module} as part; print(json.dumps(part.measure({scale})))"
    with scratch_site("SQLite") as site:
        return json.loads(site.python("-c", script))


COMPARED: dict[str, Callable[[float], Iterator[Line]]] = {
    "engine": measure_engine,
    "records": measure_records,
    "pages": measure_pages,
    "correction": measure_correction,
    "evenings": measure_evenings,
    "followers": measure_followers,
    "history": measure_history,
    "lab": measure_lab,
    "limits": limits.measure,
}
ALONE = ["matching", "preview"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parts = [*COMPARED, *ALONE]
    parser.add_argument("--only", choices=parts, action="append", help="a part, or several")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full size")
    parser.add_argument(
        "--tiny", action="store_const", dest="scale", const=TINY, help="only to see that it works"
    )
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    options = parser.parse_args()
    if options.database:
        DATABASES[:] = [options.database]
    for part in options.only or parts:
        print(f"\n## {part}\n", flush=True)
        if part in COMPARED:
            print(HEADING)
            for line in COMPARED[part](options.scale):
                print(line, flush=True)
        else:
            for figures in figures_of(part, options.scale):
                print("-", ", ".join(f"{key}: {value}" for key, value in figures.items()))


if __name__ == "__main__":
    main()
