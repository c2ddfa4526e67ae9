from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from tests.faults.state import AFTER, BEFORE, edition, editions
from tests.processes.brake import STORES_AN_EDITION, Brake
from tests.processes.records import COMING, DUE, ORGANISER, PASSWORD, TODAY, games_file
from tests.processes.servers import wait_for
from tests.processes.visitor import Visitor

UPLOADS = 20


def waits_for_a_lock(site, brake, process):
    if site.database_url:
        return site.count(
            "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
    return brake.writers_in(process)


def test_a_report_accepted_while_its_period_is_computed_is_rated_once(install):
    site = install("records")
    file = site.home / "late.csv"
    file.write_bytes(games_file("Last minute", DUE - timedelta(days=10), first=2, games=3))
    brake = Brake(site)
    brake.set(STORES_AN_EDITION)
    job = site.start_command("run_due")
    brake.wait()
    accepting = site.start_command("import_results", "--accept", file)
    wait_for(
        lambda: accepting.poll() is not None or waits_for_a_lock(site, brake, accepting),
        "the report",
    )
    brake.release()
    assert [job.wait(), accepting.wait()] == [0, 0]

    assert editions(site) == AFTER
    site.run("publish", "--list", "national", "--date", COMING)
    assert editions(site) == [*AFTER, edition(COMING, games=3)]
    assert site.query("SELECT sum(period_games) FROM lists_entry") == [(2 * 23,)]
    assert site.run("verify") == "4 of 4 editions agree with their digests.\n"


def test_twenty_uploads_during_a_publication_on_sqlite(install):
    site = install("records", "sqlite")
    site.query("UPDATE lists_ratinglist SET automatic_from = '2200-01-01'")
    brake = Brake(site)
    address, server = site.serve(), site.processes[-1]
    organiser = Visitor(address).sign_in(ORGANISER, PASSWORD)
    brake.set(STORES_AN_EDITION)
    publishing = site.start_command("publish", "--list", "national", "--date", DUE)
    brake.wait()

    def upload_and_send(number):
        games = games_file(f"Open {number}", TODAY - timedelta(days=number))
        sender = organiser.copy()
        return sender.send(sender.upload("games.csv", games))

    with ThreadPoolExecutor(UPLOADS) as threads:
        sent = threads.map(upload_and_send, range(UPLOADS))
        wait_for(lambda: brake.writers_in(server) >= UPLOADS, "every upload to be waiting")
        assert Visitor(address).get("/lists/national/").status == 200
        assert editions(site) == BEFORE
        brake.release()
        assert len(set(sent)) == UPLOADS

    assert publishing.wait() == 0
    assert editions(site) == AFTER
    assert site.count("tournaments_report WHERE state = 'waiting'") == UPLOADS
    assert "locked" not in site.logs()
