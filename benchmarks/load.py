"""Readers, uploads and publications together on loopback: python -m benchmarks.load

It fails on any server error, lost report or missing list. It stops by itself.
"""

import random
import statistics
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from ratings.engine.calendars import Calendar
from tests.processes.installation import Installation
from tests.processes.records import DUE, TODAY, games_file
from tests.processes.servers import Redis, running_postgresql, wait_for
from tests.processes.visitor import Visitor

PLAYERS, PERIODS = 1500, 6
READERS, ORGANISERS = 4, 2
MOST_PAGES, MOST_REPORTS = 20_000, 200
"""For each reader, and each organiser."""
GAMES_A_REPORT = 20
PAGES = [
    "/",
    "/lists/national/",
    "/lists/national/?page=3",
    "/players/{player}/",
    "/players/{player}/live/",
    "/players/?q={player}",
    "/tournaments/",
    "/clubs/",
]


class Load:
    def __init__(self, site: Installation, address: str, seconds: float) -> None:
        self.site, self.address, self.seconds = site, address, seconds
        self.began = time.monotonic()

    def rounds(self, most: int) -> Iterator[int]:
        for number in range(most):
            if time.monotonic() > self.began + self.seconds:
                return
            yield number

    def read(self, seed: int) -> list[tuple[int, float]]:
        """Each page's status, and the seconds that it took."""
        visitor, chance, answers = Visitor(self.address), random.Random(seed), []
        for _ in self.rounds(MOST_PAGES):
            path = chance.choice(PAGES).format(player=chance.randint(1, PLAYERS))
            asked = time.monotonic()
            answers.append((visitor.get(path).status, time.monotonic() - asked))
        return answers

    def upload(self, organiser: int, password: str) -> list[int]:
        """The keys of the reports that the site acknowledged."""
        visitor, sent = Visitor(self.address).sign_in("demo-organiser", password), []
        for number in self.rounds(MOST_REPORTS):
            report = _report(number * ORGANISERS + organiser)
            sent.append(visitor.send(visitor.upload("games.csv", report)))
            time.sleep(0.5)
        return sent

    def publish(self) -> None:
        """An officer publishes the dates at even intervals, and the job does the last one."""
        for number, day in enumerate(_dates(), start=1):
            moment = self.began + self.seconds * number / (PERIODS + 1)
            time.sleep(max(0, moment - time.monotonic()))
            if day < DUE:
                self.site.run("publish", "--list", "national", "--date", day)
        self.site.query(f"UPDATE lists_ratinglist SET automatic_from = '{DUE}'")
        wait_for(lambda: _published(self.site) > PERIODS, "the job to publish")


def _dates() -> list[date]:
    dates = [DUE]
    while len(dates) < PERIODS:
        dates.insert(0, Calendar().before(dates[0]))
    return dates


def _report(number: int) -> bytes:
    """Nobody plays in two reports on one day, so none gives another a new warning."""
    size = 2 * GAMES_A_REPORT
    days_ago, group = divmod(number, PLAYERS // size)
    day = TODAY - timedelta(days=days_ago)
    return games_file(f"Evening {number}", day, first=1 + group * size, games=GAMES_A_REPORT)


def _published(site: Installation) -> int:
    return site.count(
        "lists_edition e JOIN lists_ratingdate d ON d.id = e.rating_date_id "
        "JOIN lists_ratinglist l ON l.id = d.rating_list_id "
        "WHERE l.slug = 'national' AND e.published_at IS NOT NULL"
    )


def _install(stack: ExitStack, database: str) -> Installation:
    folder = Path(stack.enter_context(TemporaryDirectory()))
    if database == "sqlite":
        return stack.enter_context(Installation(folder / "home"))
    postgresql, redis = stack.enter_context(running_postgresql()), Redis(folder)
    redis.start()
    stack.callback(redis.stop)
    site = stack.enter_context(Installation(folder / "home", postgresql.new_database()))
    site.environment["REDIS_URL"] = redis.url
    return site


def _start(site: Installation) -> str:
    site.environment["RUN_DUE_SECONDS"] = "5"
    if not site.database_url:
        return site.serve()
    site.start_service("worker")
    site.start_service("beat")
    return site.start_gunicorn()


def run(site: Installation, seconds: float) -> bool:
    demo = site.run("demo", "--players", PLAYERS, "--periods", PERIODS, "--no-publish")
    password = demo.split()[-1]
    site.query("UPDATE lists_ratinglist SET automatic_from = '2200-01-01'")
    site.query("UPDATE tournaments_organiser SET trusted = true")
    load = Load(site, _start(site), seconds)
    with ThreadPoolExecutor(READERS + ORGANISERS) as threads:
        reading = threads.map(load.read, range(READERS))
        sending = threads.map(load.upload, range(ORGANISERS), [password] * ORGANISERS)
        load.publish()
        answers = [answer for reader in reading for answer in reader]
        sent = {key for organiser in sending for key in organiser}

    kept = site.query("SELECT id FROM tournaments_report WHERE state IN ('waiting', 'accepted')")
    lost = sent - {key for (key,) in kept}
    errors = sum(status >= 500 for status, _ in answers) + site.logs().count("Traceback")
    times = statistics.quantiles([taken for _, taken in answers], n=20)
    served = sum(status == 200 for status, _ in answers)
    print(f"pages asked: {len(answers)}, served: {served}, server errors: {errors}")
    print(f"median: {times[9] * 1000:.0f} ms, 95th percentile: {times[18] * 1000:.0f} ms")
    print(f"reports acknowledged: {len(sent)}, lost: {len(lost)}")
    print(f"lists published: {_published(site) - 1} of {PERIODS}")
    print(site.run("verify"), end="")
    if errors:
        print(site.logs(), file=sys.stderr)
    return bool(sent and served) and not errors and not lost and _published(site) == PERIODS + 1


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
    options = parser.parse_args()
    with ExitStack() as stack:
        passed = run(_install(stack, options.database), options.seconds)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
