import gc
import os
import shutil
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import connection
from django.test import Client

from ratings.accounts.groups import OFFICER
from ratings.base.mail import mail_waits, send_waiting_mail
from ratings.lists.models import RatingList
from ratings.lists.publish.corrections import publish_corrections
from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, JULY, NAMES, member, open_with, play, tournament
from tests.clients import PASSWORD, organiser_client, signed_in, staff_client
from tests.database import _as_newly_migrated, _flush_past_the_guards  # noqa: F401
from tests.mail_server import mail_server, no_mail_server  # noqa: F401
from tests.processes.fixtures import _originals, install, postgresql, redis_server  # noqa: F401

MARKS_BY_FIXTURE = {
    "browser": "browser",
    **dict.fromkeys(["install", "postgresql", "redis_server"], "processes"),
}


def pytest_itemcollected(item):
    for fixture in MARKS_BY_FIXTURE.keys() & item.fixturenames:
        item.add_marker(MARKS_BY_FIXTURE[fixture])


def pytest_make_parametrize_id(val, argname):
    # A zip or workbook holds the time, and all workers must give a test the same name.
    return argname if isinstance(val, bytes) else None


def pytest_collection_finish():
    # What is imported stays, so the garbage collector need not go through it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _empty_page_cache():
    """Each test's log starts at the same ids, which would be taken for the same version."""
    cache.clear()


@pytest.fixture
def browser(monkeypatch):
    """The system's Chromium. Use it with `live_server`."""
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("Chromium is not installed")
    # Playwright keeps an event loop running, which Django would take for asynchronous code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield chromium
        chromium.close()
        # Django opens another connection inside that loop, and nothing else would close it.
        connection.close()


@pytest.fixture
def page_of(browser, live_server):
    """Opens a browser page that is signed in as the given test client is."""

    def open_page(client):
        page = browser.new_page()
        session = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
        page.context.add_cookies([session])
        return page

    return open_page


@pytest.fixture
def visitor(db):
    return Client()


@pytest.fixture
def owner(db):
    return organiser_client("olga", "101")


@pytest.fixture
def clubmate(db):
    return organiser_client("carl", "101")


@pytest.fixture
def outsider(db):
    return organiser_client("otto", "202")


@pytest.fixture
def officer(db):
    return staff_client(OFFICER)


@pytest.fixture
def superuser(db):
    return signed_in(User.objects.create_superuser("rita", "rita@example.org", PASSWORD))


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    """Use as `with committed():`, for mail that waits for its transaction."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def mailoutbox(mailoutbox):
    """What has been sent, with a sender that runs at once after each commit."""

    def send(**signal):
        send_waiting_mail()

    mail_waits.connect(send)
    yield mailoutbox
    mail_waits.disconnect(send)


@pytest.fixture
def national(db):
    return RatingList.objects.get(slug="national")


@pytest.fixture
def members(national):
    """Ids 1 to 5, each rated 1600 on a list that opened on 1 January 2024."""
    players = [member(name, str(number)) for number, name in enumerate(NAMES, 1)]
    open_with(national, dict.fromkeys(players, 1600))
    return players


@pytest.fixture
def club(national):
    """Two published quarters. In the first, 1800 beats 1600 fifteen times and draws five."""
    strong, weak = member("=Strong, Sam", club="1"), member("Weak, Wil", club="2")
    open_with(national, {strong: 1800, weak: 1600})
    for score in [2] * 15 + [1] * 5:
        play(strong, weak, score)
    play(strong, weak, played=False)
    play(strong, 1500, 1)
    publish(national, APRIL)
    publish(national, JULY)
    return strong, weak


@pytest.fixture
def in_may():
    with time_machine.travel(datetime(2024, 5, 15, 12, tzinfo=UTC)):
        yield


@pytest.fixture
def cast(in_may, national):
    """An goes from 1700 to 1700 + 24 × (1½ − 1.01) = 1712 in April, and has won a game since."""
    an = member("Lefèvre, An", "1", "101", sex="F", birth_year=2008)
    bert = member("Maes, Bert", "2", "101", sex="M", birth_year=1960, fide_id="20098765")
    cas = member("Wouters, Cas", "3", "202", sex="M", birth_year=1990)
    dirk = member("Claes, Dirk", "4", "202", sex="M", birth_year=1974)
    els = member("Smet, Els", "5", "202", sex="F")
    open_with(national, {an: 1700, bert: 1800, cas: 1650, dirk: 2200})
    winter = tournament("Winter Open")
    won = play(an, bert, 2, event=winter, round=1)
    play(cas, an, 1, event=winter, round=2)
    play(an, dirk, 0, event=winter, round=3)
    play(els, an, 0, event=winter, round=4)
    publish(national, APRIL)
    spring = tournament("Spring Open", date(2024, 4, 20))
    pending = play(an, cas, 2, day=spring.start, event=spring, round=1)
    return SimpleNamespace(**locals())


@pytest.fixture
def corrected(cast):
    """An's win against Bert was a loss: 24 points fewer for her, and 24 more for him."""
    cast.won.white_score, cast.won.black_score = 0, 2
    cast.won.save()
    publish_corrections(cast.national, "The result was reversed", None)
    return cast
