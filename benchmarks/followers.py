"""How long a publication holds its lock with 5,000 followers, beside the same with none."""

import io
import json
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from statistics import median

import django
import time_machine
from django.conf import settings
from django.core.management import call_command

from benchmarks.files import OPENING, PUBLISHED, write_games, write_players
from benchmarks.lines import Line
from benchmarks.sites import scratch_site

FOLLOWERS, PLAYERS, GAMES = 5_000, 20_000, 50_000
RUNS = 5


def measure(database: str, scale: float) -> Iterator[Line]:
    followers = max(round(FOLLOWERS * scale), 1)
    runs: dict[int, list[list[float]]] = {0: [], followers: []}
    with scratch_site(database) as site:
        players = max(round(PLAYERS * scale), 50)
        write_players(site.home / "players.csv", players)
        write_games(site.home / "games.csv", players, max(round(GAMES * scale), 100))
        site.python("-m", __name__, "load")
        site.settle()
        for count in [0, followers] * (RUNS if scale >= 1 else 1):
            with scratch_site(database, copy_of=site) as copy:
                runs[count].append(json.loads(copy.python("-m", __name__, count)))
    alone, followed = ([median(each) for each in zip(*run, strict=True)] for run in runs.values())
    work = f"a publication's lock with {followers:,} followers"
    yield Line(f"{work}, {database}", followed[0], "with none", alone[0], 1.2)
    yield Line(f"{work}, queries, {database}", followed[1], "with none", alone[1], 1, "")
    work = f"queueing their {followers:,} mails afterwards, {database}"
    yield Line(work, followed[2], "the publication", followed[0])


def load() -> None:
    """Run inside the installation: open the list in January, and send its games in March."""
    quiet = {"stdout": io.StringIO()}
    with time_machine.travel(datetime(2024, 1, 2, tzinfo=UTC)):
        opening = ["--list", "national", "--date", str(OPENING)]
        call_command("import_players", settings.HOME / "players.csv", *opening, **quiet)
    with time_machine.travel(datetime(2024, 3, 27, tzinfo=UTC)):
        call_command("import_results", settings.HOME / "games.csv", "--accept", **quiet)


@time_machine.travel(datetime(2024, 4, 1, 12, tzinfo=UTC))
def publish_for(followers: int) -> None:
    """Run inside the installation. Each follower's player gets another rating."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse
    from django.utils import timezone

    from ratings.base.models import Mail
    from ratings.following.editions import editions_in_force, written
    from ratings.following.models import Follow, new_key
    from ratings.following.telling import tell_followers
    from ratings.lists.compute.live_ranking import refresh_rankings
    from ratings.lists.finding import list_named
    from ratings.lists.models import LiveEntry
    from ratings.lists.publish.editions import locked_list
    from ratings.lists.publish.publishing import publish

    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    national, known = list_named("national"), written(editions_in_force())
    reverse("home")  # Loads the views, as a running site has.
    refresh_rankings()
    moving = LiveEntry.objects.filter(change__isnull=False).exclude(change=0)
    players = list(moving.values_list("player", flat=True))
    Follow.objects.bulk_create(
        Follow(
            player_id=players[number % len(players)],
            email=f"follower{number}@example.org",
            language=settings.LANGUAGES[number % len(settings.LANGUAGES)][0],
            key=new_key(),
            confirmed_at=timezone.now(),
            known_editions=known,
        )
        for number in range(followers)
    )
    with CaptureQueriesContext(connection) as queries:
        began = time.perf_counter()
        with locked_list(national):
            publish(national, PUBLISHED)
        published = time.perf_counter()
    tell_followers()
    queueing = time.perf_counter() - published
    assert Mail.objects.filter(topic__startswith="follow:").count() == followers
    print(json.dumps([published - began, len(queries), queueing]))


if __name__ == "__main__":
    django.setup()
    if sys.argv[1] == "load":
        load()
    else:
        publish_for(int(sys.argv[1]))
