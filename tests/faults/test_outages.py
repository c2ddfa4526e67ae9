import json
import signal
import time

from tests.faults.state import AFTER, BEFORE, editions, wait_for_more_runs, wait_for_the_due_list
from tests.processes.brake import STORES_AN_EDITION, Brake
from tests.processes.records import DUE, GAMES_A_PERIOD, ORGANISER, PASSWORD, TODAY, games_file
from tests.processes.servers import wait_for
from tests.processes.visitor import Visitor

LARGE_PADDING = b"\n" * 300_000
"""Makes a file large enough to be read by a job."""
PUBLIC_PAGES = ["/", "/lists/national/", "/players/1/", "/players/1/live/", "/clubs/101/"]


def drop_connections(site):
    site.query(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )


def test_redis_is_down_over_a_rating_date(site, redis_server):
    site.query("UPDATE lists_ratinglist SET automatic_from = '2200-01-01'")
    site.start_service("worker")
    site.start_service("beat")
    visitor = Visitor(site.start_gunicorn()).sign_in(ORGANISER, PASSWORD)
    wait_for_more_runs(site, 1)

    redis_server.stop()
    wait_until_the_job_has_stopped(site)
    site.query(f"UPDATE lists_ratinglist SET automatic_from = '{DUE}'")
    assert {visitor.get(path).status for path in PUBLIC_PAGES} == {200}
    assert json.loads(visitor.get("/health/").text)["broker"] == "down"
    sent = visitor.send(visitor.upload("small.csv", games_file("Small open", TODAY)))
    large = games_file("Large open", TODAY, first=3) + LARGE_PADDING
    waiting = visitor.post("/upload/", file=("large.csv", large))
    assert "Your file has arrived" in waiting.text
    assert editions(site) == BEFORE

    redis_server.start()
    wait_for_the_due_list(site)
    wait_for(lambda: "Large open" in visitor.get(waiting.url).text, "the large file's preview")
    wait_for_more_runs(site)
    assert editions(site) == AFTER
    assert site.query(f"SELECT state FROM tournaments_report WHERE id = {sent}") == [("waiting",)]
    assert visitor.get("/health/").status == 200


def wait_until_the_job_has_stopped(site):
    """The worker takes no task ahead, so only one that is under way can still finish."""
    site.processes[0].wait_to_say("Connection to broker lost")

    def at_rest():
        last = site.query("SELECT at FROM base_lastrun")
        time.sleep(1)
        return last == site.query("SELECT at FROM base_lastrun")

    wait_for(at_rest, "the worker to come to rest")


def test_a_redis_that_hangs_holds_no_upload_up(site, redis_server):
    visitor = Visitor(site.start_gunicorn()).sign_in(ORGANISER, PASSWORD)
    redis_server.process.send_signal(signal.SIGSTOP)
    page = visitor.post("/upload/", file=("a.csv", games_file("Open", TODAY) + LARGE_PADDING))
    assert "Your file has arrived" in page.text
    # The call to the worker has not even timed out yet.
    assert "Redis cannot be reached" not in site.logs()
    assert json.loads(visitor.get("/health/").text)["broker"] == "down"


def test_an_import_that_loses_the_database_stores_nothing_and_can_be_repeated(install):
    site = install("records", "postgresql")
    files = [site.home / "first.csv", site.home / "second.csv"]
    for number, file in enumerate(files):
        file.write_bytes(games_file(f"Open {number}", TODAY, first=1 + 2 * number))
    brake = Brake(site)
    brake.set(r'INSERT INTO "tournaments_tournament"', occurrence=2)
    importing = site.start_command("import_results", "--accept", *files)
    brake.wait()
    drop_connections(site)
    brake.release()

    assert importing.wait() == 1
    assert "Traceback" not in importing.output()
    assert "terminating connection" in importing.output()
    assert [site.count("base_upload"), site.count("tournaments_report")] == [0, 0]
    site.run("import_results", "--accept", *files)
    assert site.count("tournaments_game") == 2 * GAMES_A_PERIOD + 2


def test_an_acknowledged_upload_outlives_a_dropped_connection(install):
    site = install("records", "postgresql")
    brake = Brake(site)
    brake.set(r'INSERT INTO "tournaments_report"')
    visitor = site.visit().sign_in(ORGANISER, PASSWORD)
    page = visitor.post("/upload/", file=("a.csv", games_file("Open 9", TODAY) + LARGE_PADDING))
    assert "<progress" in page.text
    brake.wait()
    drop_connections(site)
    brake.release()

    assert {visitor.get(path).status for path in PUBLIC_PAGES} == {200}
    wait_for(lambda: "Open 9" in visitor.get(page.url).text, "the preview")
    assert site.query("SELECT state, attempts FROM base_job") == [("done", 2)]
    assert site.count("tournaments_report") == 1


def test_a_publication_that_loses_the_database_mails_staff_and_comes_out_once(install):
    site = install("records", "postgresql")
    brake = Brake(site)
    brake.set(STORES_AN_EDITION)
    site.serve()
    brake.wait()
    drop_connections(site)
    brake.release()
    wait_for_the_due_list(site)
    wait_for_more_runs(site)
    assert editions(site) == AFTER
    told = site.query(
        """SELECT "to" FROM base_mail WHERE subject = 'The job failed for National'"""
    )
    assert told == [("officer@example.org",)]
