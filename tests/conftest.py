import os
import shutil

import pytest
from django.db import connection
from django.db.backends.base.operations import BaseDatabaseOperations

from ratings.lists.guards import guards_lifted
from ratings.lists.models import ListRules, RatingList
from ratings.tournaments.models import Category
from tests.processes.fixtures import _originals, install, postgresql, redis_server  # noqa: F401


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_guards():
    flush = BaseDatabaseOperations.execute_sql_flush

    def unguarded_flush(operations, statements):
        with guards_lifted(connection):
            flush(operations, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", unguarded_flush)
        yield


@pytest.fixture
def national(db):
    """The list that a new database has. A test with real transactions may have flushed it."""
    category, _ = Category.objects.get_or_create(slug="standard", defaults={"name": "Standard"})
    rating_list, _ = RatingList.objects.get_or_create(
        slug="national", defaults={"name": "National", "category": category}
    )
    ListRules.objects.get_or_create(rating_list=rating_list, defaults={"rule_set": "kbsb"})
    return rating_list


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
