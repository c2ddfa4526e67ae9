"""The lab on ten Belgian-sized years in a scratch database, beside publishing those years.

By itself: `python -m benchmarks.lab [SCALE | --tiny]`. Times are process CPU time.
"""

import json
import sys
import time
from collections.abc import Callable
from datetime import date
from io import StringIO
from typing import Any

from benchmarks.sites import scratch_site

PLAYERS, GAMES_A_QUARTER, QUARTERS = 5000, 12_500, 40
TINY = 0.004
MOVING = ["k_early", "k_later", "k_low", "k_middle", "k_high", "floor"]
SEARCH_SECONDS = 60


def measure(scale: float) -> list[dict[str, Any]]:
    """`target` is the most that `seconds` may be, as a multiple of `reference_seconds`."""
    players, games = max(int(PLAYERS * scale), 100), max(int(GAMES_A_QUARTER * scale), 200)
    quarters = QUARTERS if scale >= 0.1 else 6
    with scratch_site("SQLite") as site:
        site.command(
            "demo", "--players", players, "--games", games, "--periods", quarters, "--no-publish"
        )
        seconds = json.loads(site.python("-m", "benchmarks.lab", "--inside"))
    publishing, searching = seconds.pop("publish"), seconds.pop("search")
    search = {
        "work": "lab, ten years: a search over six options",
        "seconds": searching,
        "reference": "a minute",
        "reference_seconds": SEARCH_SECONDS,
        "target": 1.25,
    }
    others = [
        {
            "work": f"lab, ten years: {name}",
            "seconds": taken,
            "reference": "publishing those years",
            "reference_seconds": publishing,
            "target": 1 / 4,
        }
        for name, taken in seconds.items()
    ]
    return [*others, search]


def _inside_the_site() -> dict[str, float]:
    import django

    django.setup()
    from django.core.management import call_command

    from ratings.base.jobs import start_job
    from ratings.desk.jobs.lab import run_health_check, run_replay, run_search
    from ratings.lab.document import plain
    from ratings.lists.finding import list_named
    from ratings.lists.publish.publishing import publish

    national, job = list_named("national"), start_job(run_health_check, plain("Benchmark"), None)
    quiet = {"stdout": StringIO(), "stderr": StringIO()}
    work: dict[str, Callable[[], object]] = {
        "publish": lambda: publish(national, national.calendar.latest(date.today())),
        "`compare_rules`, two rule sets": lambda: call_command(
            "compare_rules", "--list", "national", "kbsb-practice", "fide", **quiet
        ),
        "a replay, stored": lambda: run_replay(job, "national", "", "kbsb", {"k_low": 20}, []),
        "health, stored": lambda: run_health_check(job, "national", ""),
        "search": lambda: run_search(job, "national", "kbsb", {}, MOVING, "", ""),
    }
    seconds = {}
    for name, run in work.items():
        start = time.process_time()
        run()
        seconds[name] = time.process_time() - start
    return seconds


if __name__ == "__main__":
    if sys.argv[1:] == ["--inside"]:
        print(json.dumps(_inside_the_site()))
    else:
        [size] = sys.argv[1:] or ["1"]
        for row in measure(TINY if size == "--tiny" else float(size)):
            print(
                "{work:50} {seconds:6.2f} s  {reference} {reference_seconds:6.2f} s".format(**row)
            )
