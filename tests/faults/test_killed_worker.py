"""The worker is killed before its first write, then before its second, and so on to the end."""

from itertools import count

from tests.faults.state import AFTER, BEFORE, edition, editions, wait_for_the_due_list
from tests.processes.brake import STORES_AN_EDITION, WRITES_A_LIST
from tests.processes.correcting import start_correction
from tests.processes.records import DUE, OPENING, PUBLISHED
from tests.processes.servers import wait_for
from tests.processes.visitor import Visitor

CORRECTED = [
    edition(OPENING, games=0),
    edition(PUBLISHED, current=False),
    edition(PUBLISHED, number=2),
    edition(DUE, current=False),
    edition(DUE, number=2),
]


def kill_before_each_write(site, brake, after_each=lambda: None):
    """Returns the number of kills. Until the work is done, readers must see nothing of it."""
    reader = Visitor(site.start_gunicorn("--workers", "1"))
    old_state, old_page = editions(site), reader.get("/lists/national/")
    assert old_page.status == 200
    brake.set(WRITES_A_LIST)
    site.start_service("worker", "--concurrency", "8")  # spares, as Celery replaces the dead slowly
    site.start_service("beat")
    for kills in count():
        wait_for(lambda: brake.holds() or editions(site) != old_state, "the next write")
        if not brake.holds():
            break
        assert editions(site) == old_state
        assert table_of(reader.get("/lists/national/")) == table_of(old_page)
        brake.kill_and_set(WRITES_A_LIST, kills + 2)
        after_each()
    assert table_of(reader.get("/lists/national/")) != table_of(old_page)
    return kills


def table_of(page):
    return page.text[page.text.index("<tbody") : page.text.index("</tbody>")]


def test_a_publication_survives_a_kill_at_every_write(site, brake):
    assert kill_before_each_write(site, brake) >= 5
    assert editions(site) == AFTER
    assert "3 of 3 editions agree" in site.run("verify")


def test_a_correction_of_two_dates_survives_a_kill_at_every_write(site, brake):
    site.run("run_due")
    site.query("UPDATE tournaments_game SET white_score = 0, black_score = 2 WHERE id = 1")
    site.call(start_correction)
    # A job is given up after three deaths. This one has to stand many more.
    forgive = "UPDATE base_job SET attempts = 0"
    assert kill_before_each_write(site, brake, lambda: site.query(forgive)) >= 10
    assert editions(site) == CORRECTED
    assert site.run("verify") == "3 of 3 editions agree with their digests.\n"


def test_the_next_worker_finishes_what_a_dead_machine_began(site, brake):
    brake.set(STORES_AN_EDITION)
    worker = site.start_service("worker")
    site.start_service("beat")
    brake.wait()
    worker.kill_with_children()
    brake.release()
    assert editions(site) == BEFORE
    site.start_service("worker")
    wait_for_the_due_list(site)
    assert editions(site) == AFTER
