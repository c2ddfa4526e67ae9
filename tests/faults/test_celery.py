import sys

import pytest

from tests.faults.state import AFTER, BEFORE, editions, wait_for_more_runs, wait_for_the_due_list
from tests.processes import records
from tests.processes.brake import STORES_AN_EDITION, Brake
from tests.processes.correcting import start_correction
from tests.processes.servers import wait_for


def send(site, task):
    sender = site.start(sys.executable, "-m", "celery", "-A", "federation", "call", task)
    assert sender.wait() == 0, sender.output()


def test_beat_and_a_worker_publish_a_due_list_once(site):
    site.start_service("worker")
    site.start_service("beat")
    wait_for_the_due_list(site)
    wait_for_more_runs(site)
    assert editions(site) == AFTER
    assert "3 of 3 editions agree" in site.run("verify")


def test_a_task_that_is_sent_twice_publishes_once(site, brake):
    brake.set(STORES_AN_EDITION)
    worker = site.start_service("worker", "--loglevel", "INFO")
    send(site, "klassement.run_due")
    brake.wait()
    send(site, "klassement.run_due")
    worker.wait_to_say(r"run_due_for_list\S* succeeded")
    assert editions(site) == BEFORE
    brake.release()
    worker.wait_to_say(r"(?s)(run_due_for_list\S* succeeded.*){2}")
    assert editions(site) == AFTER


def test_two_workers_and_two_beats_make_one_edition(site, brake):
    brake.set(STORES_AN_EDITION)
    workers = [
        site.start_service("worker", "--loglevel", "INFO", "--hostname", name) for name in "ab"
    ]
    site.start_service("beat")
    site.start_service("beat")
    brake.wait()
    for worker in workers:
        worker.wait_to_say(r"run_due_for_list\S* received")
    brake.release()
    wait_for_the_due_list(site)
    wait_for_more_runs(site)
    assert editions(site) == AFTER
    assert "Traceback" not in site.logs()


def test_two_workers_compute_two_lists_at_the_same_time(install, redis_server):
    site = install("records", "postgresql")
    site.call(records.add_second_list)
    site.environment["REDIS_URL"] = redis_server.url
    brake = Brake(site)
    brake.set(STORES_AN_EDITION)
    for name in "ab":
        site.start_service("worker", "--concurrency", "1", "--hostname", name)
    send(site, "klassement.run_due")
    under_way = (
        "pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL "
        "AND state = 'idle in transaction'"
    )
    wait_for(lambda: site.count(under_way) == 2, "both lists to be under way")
    brake.release()
    published = f"lists_ratingdate WHERE date = '{records.DUE}' AND current_id IS NOT NULL"
    wait_for(lambda: site.count(published) == 2, "both lists")
    assert "5 of 5 editions agree" in site.run("verify")


@pytest.mark.usefixtures("brake")  # Its settings register the job.
def test_a_new_job_wakes_a_worker_without_beat(site):
    site.start_service("worker")
    site.call(start_correction)
    wait_for(lambda: site.count("base_job WHERE state = 'done'"), "the job")
    assert site.query("SELECT attempts FROM base_job") == [(1,)]
