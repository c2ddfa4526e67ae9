"""A federation that is upgraded from release 1.0.0 in the middle of its work.

`1.0.0-at-work` was made with that release's pages and commands, up to 20 August 2024. Its people
are invented. It has finished jobs of all 23 kinds, and waiting ones of every kind but publishing
corrections. It has a conversion, a merge, an erasure, the lab's four studies, an applicant, and
editions that rated games from before the opening and split a newcomer's FIDE event at a rating
date.

Each event of August has four players of its own, as 11 to 14. In round 1, 11 beats 12 (corrected:
loses) and 13 draws with 14. In round 2, 14 loses to 11 and 12 beats 13. `HISTORIES` has the rest.
"""

import gzip
import json
from pathlib import Path

import pytest
from django.db import connection

from tests.processes.installation import Installation
from tests.releases.after_work import print_facts

pytestmark = pytest.mark.processes

FOLDER = Path(__file__).parent

HISTORIES = {
    # Round 1 waited, and was replaced by round 2, which was accepted.
    "Lost round, standard": ["11-12 1-0", "12-13 1-0", "13-14 draw", "14-11 0-1"],
    # The same, but round 2 still waits.
    "Lost round and waiting round, standard": ["21-22 1-0", "22-23 1-0", "23-24 draw", "24-21 0-1"],
    # Round 1 was accepted. Round 2 waited, and was replaced by the corrected round 1, which waits.
    "Round lost to a correction, standard": ["31-32 0-1", "32-33 1-0", "33-34 draw", "34-31 0-1"],
    # Round 1 was returned, and replaced by round 2, which waits.
    "Lost returned round, standard": ["41-42 1-0", "42-43 1-0", "43-44 draw", "44-41 0-1"],
    # A typed chess evening was replaced by a clubmate's draughts evening, which waits.
    "Club evening, standard": ["51-52 1-0", "53-54 0-1"],
    "Club evening, draughts": ["52-53 1-0"],
    # The same, but the draughts evening was accepted.
    "Games evening, standard": ["141-142 1-0", "143-144 0-1"],
    "Games evening, draughts": ["142-143 1-0"],
    # Round 1 waited as standard, and was replaced by the same games as blitz, which wait.
    "Wrong category, blitz": ["151-152 1-0", "153-154 draw"],
    # Round 1 waited, and was replaced by its corrected version, which was accepted.
    "Properly replaced, standard": ["61-62 0-1", "63-64 draw"],
    # Round 1 waits.
    "Plain, standard": ["71-72 1-0", "73-74 draw"],
    # Both rounds were accepted. A whole version without 82-83 waits, with that ticked.
    "Dropping a game, standard": ["81-82 1-0", "83-84 draw", "84-81 0-1"],
    # Round 1 was accepted, and round 2 waits as a part.
    "Waiting part, standard": ["91-92 1-0", "92-93 1-0", "93-94 draw", "94-91 0-1"],
    # Round 1 was returned.
    "Returned, standard": ["101-102 1-0", "103-104 draw"],
    # Round 1 was uploaded, and not sent.
    "Draft, standard": ["111-112 1-0", "113-114 draw"],
    # Round 1 was accepted, and then its corrected version.
    "Corrected whole, standard": ["121-122 0-1", "123-124 draw"],
    # Round 1 was accepted, and then round 2 as a part.
    "Added part, standard": ["131-132 1-0", "132-133 1-0", "133-134 draw", "134-131 0-1"],
    # One game, whose accepting waits as a job.
    "Accepted by a job, standard": ["1-4 1-0"],
}
"""The games of each event, once all its reports are accepted."""

LOST = [
    "Club evening",
    "Games evening",
    "Lost returned round",
    "Lost round",
    "Lost round and waiting round",
    "Round lost to a correction",
]


@pytest.fixture(scope="module", params=["database", "backup"])
def facts(request, tmp_path_factory):
    """Upgrade once, and use the result. The backup goes to the suite's kind of database."""
    on_postgresql = request.param == "backup" and connection.vendor == "postgresql"
    url = request.getfixturevalue("postgresql").new_database() if on_postgresql else ""
    site = Installation(tmp_path_factory.mktemp("at-work") / "home", url)
    if request.param == "backup":
        site.run("restore", FOLDER / "1.0.0-at-work.backup")
    else:
        packed = (FOLDER / "1.0.0-at-work.sqlite3.gz").read_bytes()
        site.sqlite_file.write_bytes(gzip.decompress(packed))
        site.run("migrate")
    return json.loads(site.call(print_facts))


def test_the_editions_verify_and_no_correction_is_pending(facts):
    # National and Blitz have 3 rating dates each, and International has 8.
    assert facts["verdict"] == [14, 0, 0]
    assert "a correction may be pending" not in facts["front page"]
    assert "Corrections wait" not in facts["front page"]


@pytest.mark.parametrize(("jobs", "kinds"), [("finished jobs", 23), ("waiting jobs", 22)])
def test_every_job_ends_well_and_shows_its_result(facts, jobs, kinds):
    assert len({job["kind"] for job in facts[jobs]}) == kinds
    for job in facts[jobs]:
        assert (job["outcome"], set(job["statuses"]), job["leads on"]) == ("done", {200}, True), job


def test_the_applicant_keeps_her_note(facts):
    assert "I run the youth league on Wednesdays." in facts["applicant"]


def test_staff_are_shown_the_lost_reports_and_no_others(facts):
    assert "so that you can take them in: 6." in facts["front page"]
    for name in LOST:
        assert f"{name} games missing" in facts["front page"]
    assert "Properly replaced" not in facts["waiting reports"]
    assert facts["waiting reports"].count("Wrong category") == 1


def test_only_staff_take_lost_games_in(facts):
    """Neither the upgrade does, nor the waiting job that accepts all clean reports."""
    assert facts["games"]["Lost round, standard"] == ["12-13 1-0", "14-11 0-1"]
    assert set(LOST) <= set(facts["reports after the jobs"])
    assert "Plain" not in facts["reports after the jobs"]


@pytest.mark.parametrize("order", ["pk", "-pk"], ids=["oldest first", "newest first"])
def test_accepting_all_reports_gives_each_game_once(facts, order):
    assert facts[f"accepted by {order}"] == {"games": HISTORIES, "left": []}


@pytest.mark.parametrize(
    ("report", "message", "left"),
    [
        ("Added part 1", "has been withdrawn", ["132-133 1-0", "134-131 0-1"]),
        ("Added part 2", "has been withdrawn", ["131-132 1-0", "133-134 draw"]),
        ("Corrected whole 1", "has been withdrawn", ["121-122 0-1", "123-124 draw"]),
        ("Corrected whole 2", "did not keep what it changed", ["121-122 0-1", "123-124 draw"]),
    ],
)
def test_withdrawing_an_accepted_report_is_right_or_refused(facts, report, message, left):
    told, games = facts[f"withdrawing {report}"]
    assert message in told
    assert games == left
