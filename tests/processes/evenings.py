"""A club with a continuous list. These run inside an installation."""

from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import connection
from django.utils import timezone

from federation.background import start_background_work
from ratings.lists.models import Edition, LiveEntry, RatingList
from ratings.lists.publish.due import run_due
from ratings.lists.settings.club_list import set_up_club
from ratings.players.models import Player
from ratings.reports.club.evening import add_result
from ratings.reports.importing import Import
from tests.builders import NAMES, member
from tests.processes.records import games_file
from tests.processes.servers import wait_for


def start_club():
    set_up_club("The Rook", False, None)
    for name in NAMES[:2]:
        member(name)


def accept_and_wait(serving):
    """Accept a report, and wait until it is on the list and in the live ranking."""
    if serving:
        settings.RUN_JOBS_SECONDS = settings.RUN_DUE_SECONDS = 24 * 3600
        start_background_work()
        wait_for(LiveEntry.objects.exists, "the first look")
    Import(print, accept=True).run([("cup.csv", games_file("Cup", timezone.localdate()))])
    wait_for(Edition.objects.published().exists, "the edition")
    wait_for(LiveEntry.objects.filter(rating=1516).exists, "the live ranking")


def add_results_at_once(count):
    """Have the first member win each time, while the scheduled job runs too."""

    def add(number):
        places = list(zip(Player.objects.order_by("pk"), (1, 2), strict=True))
        add_result(RatingList.objects.get(), places, None, form_key=str(number))
        run_due()
        connection.close()

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(add, range(count)))
