import os
import shutil

import pytest
from django.db import connection

from tests.database import _as_newly_migrated, _flush_past_the_guards, national  # noqa: F401
from tests.processes.fixtures import _originals, install, postgresql, redis_server  # noqa: F401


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
