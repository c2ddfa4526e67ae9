"""On PostgreSQL, where writers run beside a publication unless a lock stops them."""

import pytest

from tests.faults import changes
from tests.processes.brake import STORES_AN_EDITION, Brake
from tests.processes.records import DUE, GAMES_A_PERIOD, MEMBERS, PUBLISHED

READS_THE_MEMBERS = r'SELECT .* FROM "players_membership"'
PUBLISH = ("publish", "--list", "national", "--date", DUE)
WHOLE = (MEMBERS, 2 * GAMES_A_PERIOD)
UNBRAKED = {"DJANGO_SETTINGS_MODULE": "federation.settings"}


@pytest.fixture
def site(install):
    return install("records", "postgresql")


def call(function):
    name = function.__name__
    return "shell", "--no-imports", "--command", f"from {changes.__name__} import {name}; {name}()"


def race(site, first, statement, *others):
    """Stop the first command at the statement, until each other has ended or waits for a lock."""
    brake = Brake(site)
    brake.set(statement)
    processes = [site.start_command(*first)]
    processes[0].wait_until(brake.holds, "the statement")
    blocked = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    for command in others:
        waiting, process = site.count(blocked), site.start_command(*command, **UNBRAKED)
        processes.append(process)
        process.wait_until(
            lambda p=process, n=waiting: p.poll() is not None or site.count(blocked) > n, "a lock"
        )
    brake.release()
    assert [process.wait() for process in processes] == [0] * len(processes)
    return [process.output() for process in processes]


def entries_and_games(site, day=DUE):
    """Those of the date's last edition. A game counts for both its players."""
    return site.query(
        f"""
        SELECT count(*), sum(period_games) FROM lists_entry WHERE edition_id = (
            SELECT max(e.id) FROM lists_edition e JOIN lists_ratingdate d ON d.id = rating_date_id
            WHERE d.date = '{day}' AND d.rating_list_id = 1)
        """
    )[0]


@pytest.mark.parametrize("change", [changes.merge, changes.void, changes.open_another_list])
def test_a_change_between_reading_games_and_members_comes_after_the_list(site, change):
    race(site, PUBLISH, READS_THE_MEMBERS, call(change))
    assert entries_and_games(site) == WHOLE
    assert f"Pending correction: National, {DUE}" in site.run("verify")


def test_a_draft_reads_one_state(site):
    race(site, call(changes.compute_a_draft), READS_THE_MEMBERS, call(changes.merge))
    assert entries_and_games(site) == WHOLE


def test_a_correction_reads_one_state(site):
    site.query("UPDATE tournaments_game SET white_score = 1, black_score = 1")
    correct = ("publish", "--list", "national", "--date", PUBLISHED, "--reason", "All drawn")
    race(site, correct, READS_THE_MEMBERS, call(changes.merge))
    assert site.count("lists_edition WHERE number = 2") == 1
    assert entries_and_games(site, PUBLISHED) == WHOLE


def test_a_check_reads_one_state_and_keeps_nobody_waiting(site):
    brake = Brake(site)
    brake.set(READS_THE_MEMBERS)
    check = site.start_command("verify")
    brake.wait()
    site.run(*call(changes.merge), **UNBRAKED)
    brake.release()
    assert (check.wait(), check.output()) == (0, "2 of 2 editions agree with their digests.\n")


def test_a_publication_waits_for_a_merge_that_has_begun(site):
    race(site, call(changes.merge), 'INSERT INTO "players_merge"', PUBLISH)
    assert entries_and_games(site) == (MEMBERS - 1, 2 * GAMES_A_PERIOD)


def test_a_report_is_not_withdrawn_as_unrated_while_its_list_is_about_to_commit(site):
    changes.accept_three_games(site)
    _, said = race(site, PUBLISH, STORES_AN_EDITION, call(changes.withdraw))
    assert "has been rated" in said
    assert entries_and_games(site) == (MEMBERS, 2 * (GAMES_A_PERIOD + 3))
    assert site.run("verify") == "3 of 3 editions agree with their digests.\n"


def test_an_opening_a_merge_and_a_publication_do_not_deadlock(site):
    opening = call(changes.open_another_list)
    race(site, opening, READS_THE_MEMBERS, call(changes.merge), PUBLISH)
    assert entries_and_games(site) == (MEMBERS, 2 * GAMES_A_PERIOD)
