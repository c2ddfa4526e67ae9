"""A correction ten years back, beside one publication."""

import json
import statistics
import time
from collections.abc import Iterator

import django

from benchmarks.lines import Line
from benchmarks.sites import scratch_site

MEMBERS, GAMES, PERIODS = 6_000, 10_000, 40


def measure(database: str, scale: float) -> Iterator[Line]:
    periods = PERIODS if scale >= 1 else 4
    size = ["--players", max(round(MEMBERS * scale), 50), "--games", max(round(GAMES * scale), 100)]
    with scratch_site(database) as site:
        site.command("demo", *size, "--periods", periods, "--no-publish")
        site.settle()
        one, correction, lists = json.loads(site.python("-m", __name__))
    yield Line(
        f"a correction of {lists} lists, {database}", correction, "one publication", one, lists
    )


def main() -> None:
    """Run inside the installation."""
    django.setup()
    from django.utils import timezone

    from ratings.lists.finding import list_named
    from ratings.lists.models import Adjustment
    from ratings.lists.publish.publishing import publish

    national = list_named("national")
    opening = national.dates.get()
    dates, publications = list(national.calendar.between(opening.date, timezone.localdate())), []
    for day in dates:
        began = time.perf_counter()
        publish(national, day)
        publications.append(time.perf_counter() - began)
    # A game count never evens out, so every later list changes.
    best = opening.current.entries.get(position=1)
    Adjustment.objects.create(
        rating_list=national,
        date=dates[0],
        player=best.player,
        moment=Adjustment.Moment.BEFORE,
        rating=best.rating - 100,
        games=best.games + 1,
        reason="Benchmark",
    )
    began = time.perf_counter()
    editions = publish(national, dates[0], reason="Benchmark")
    print(json.dumps([statistics.median(publications), time.perf_counter() - began, len(editions)]))


if __name__ == "__main__":
    main()
