"""Adding a result after ten years of weekly club evenings, beside the same in the first week."""

import json
import random
import statistics
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import django
import time_machine

from benchmarks.lines import Line
from benchmarks.sites import scratch_site

WEEKS, RESULTS, MEMBERS = 520, 10, 28
FIRST_EVENING = datetime(2016, 1, 5, 19, tzinfo=UTC)
FIGURES = [("time", "ms"), ("CPU time", "ms"), ("queries", "")]


def measure(database: str, scale: float) -> Iterator[Line]:
    weeks = max(round(WEEKS * scale), 2)
    with scratch_site(database) as site:
        first, last = json.loads(site.python("-m", __name__, weeks))
    for (name, unit), then, now in zip(FIGURES, first, last, strict=True):
        work = f"adding a result in week {weeks}, {name}, {database}"
        yield Line(work, now, "in week 1", then, 2, unit)


def main(weeks: int) -> None:
    """Run inside the installation. Every result goes the evening page's way, to a new edition."""
    django.setup()
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from ratings.lists.settings.club_list import set_up_club
    from ratings.players.models import Membership, Player
    from ratings.reports.club.evening import add_result

    def evening(week: int) -> list[float]:
        """Return the median of each of the `FIGURES` over the evening's results."""
        costs = []
        for number in range(RESULTS):
            white, black = chance.sample(members, 2)
            places = [(white, chance.randint(1, 2)), (black, chance.randint(1, 2))]
            connection.queries_log.clear()
            began, cpu = time.perf_counter(), time.process_time()
            with CaptureQueriesContext(connection) as queries:
                added = add_result(club, places, None, form_key=f"{week} {number}")
            seconds = time.perf_counter() - began, time.process_time() - cpu
            assert added.is_new and not added.waits
            costs.append([*(1000 * each for each in seconds), len(queries)])
        return [statistics.median(figure) for figure in zip(*costs, strict=True)]

    chance, evenings = random.Random(0), []
    with time_machine.travel(FIRST_EVENING) as clock:
        club = set_up_club("Benchmark", False, None)
        club.automatic_from = FIRST_EVENING.date()
        club.save()
        names = (f"Member {chr(65 + n % 26)}{'ab'[n // 26]}" for n in range(MEMBERS))
        members = [Player.objects.create(name=x, member_id=str(n)) for n, x in enumerate(names, 1)]
        Membership.objects.bulk_create(Membership(player=each) for each in members)
        for week in range(weeks):
            clock.move_to(FIRST_EVENING + timedelta(weeks=week))
            evenings.append(evening(week))
    assert club.dates.filter(current__number=RESULTS).count() == weeks
    print(json.dumps([evenings[0], evenings[-1]]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
