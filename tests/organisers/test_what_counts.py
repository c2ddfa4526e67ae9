"""Pages say what the list really does with a report. Under `fide`, a win between equals gives 10.

An event of January may miss the lists of February and March. April's is its last chance (§9.1).
"""

from datetime import date

import pytest
import time_machine

from ratings.lists.models import RatingList
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.tournaments.models import Tournament
from tests.builders import play
from tests.lists.cases import FILES, NEW_YEAR, figures, import_ten, run
from tests.organisers.pages import accept, at, draft, games, send, sent, text_of

pytestmark = pytest.mark.slow

FEBRUARY, MARCH, APRIL, MAY = (date(2026, month, 1) for month in (2, 3, 4, 5))
FIRST, SECOND, THIRD = "1;1;2;1-0", "1;3;4;1-0", "1;5;6;1-0"
TOO_LATE = "Reported too late: under its rules, National does not rate these games."


@pytest.fixture
def clock():
    with time_machine.travel("2026-01-20 12:00Z") as traveller:
        yield traveller


@pytest.fixture
def fide(national, clock, settings):
    settings.SESSION_COOKIE_AGE = 10**8
    set_list("national", rules="fide", calendar="monthly")
    import_ten(NEW_YEAR)
    return RatingList.objects.get()


def january(*rows):
    return games(*rows, day="2026-01-10")


def accepted(owner, officer, content, version_of=None, **fields):
    path = f"/upload/?tournament={version_of.tournament_id}" if version_of else "/upload/"
    report = sent(owner, content, path=path, **fields)
    accept(officer, report)
    report.refresh_from_db()
    assert report.state == "accepted"
    return report


def read(client, address):
    return text_of(client.get(address))


@pytest.mark.parametrize("published", [None, FEBRUARY, APRIL])
def test_no_page_promises_to_rate_an_event_that_came_too_late(
    fide, clock, owner, officer, published
):
    clock.move_to("2026-04-10 12:00Z")
    if published:
        publish(fide, published)
    report = draft(owner, january(FIRST))
    preview = read(owner, at(report))
    assert TOO_LATE in preview and "no longer rate it" in preview
    assert "Counts for" not in preview and "Estimate" not in preview
    assert "New games of this event come too late" in read(owner, "/reports/")
    send(owner, report)
    page = f"/tournaments/{report.tournament_id}/"
    assert TOO_LATE in read(owner, page) and "Will count" not in read(owner, page)
    assert "Reported too late" in read(owner, "/players/1/live/")
    accept(officer, report)
    assert "eported too late" in read(owner, "/players/1/live/")
    assert "for a later list" not in read(owner, "/players/1/live/")
    for day in (None, MAY):
        if day:
            clock.move_to("2026-05-02 12:00Z")
            publish(fide, day)
        for address in (page, at(report), "/reports/"):
            text = read(owner, address)
            assert TOO_LATE in text
            for promise in ("Will count", "in time", "Counted for", "Rated on", "Estimate"):
                assert promise not in text
        assert "reported too late to be rated" in read(owner, "/tournaments/")
        answer = owner.get(f"/api/v1{page}").json()
        assert answer["state"] == "too_late"
        assert answer["lists"][0]["due_on"] == answer["lists"][0]["rated_on"] == []
    assert figures(fide, MAY) == (1900, 0)


def test_an_event_that_just_makes_it_counts_while_the_lists_catch_up(fide, clock, owner, officer):
    clock.move_to("2026-03-10 12:00Z")
    report = accepted(owner, officer, january(FIRST))
    clock.move_to("2026-08-10 12:00Z")
    assert "Received in time for the list of 1 April 2026" in read(owner, "/reports/")
    page = read(owner, f"/tournaments/{report.tournament_id}/")
    assert "Will count for National, list of 1 April 2026." in page and "too late" not in page
    assert "accepted, not rated yet" in read(owner, "/tournaments/")
    publish(fide, MAY)
    assert figures(fide, APRIL) == (1910, 1)


def test_an_import_has_no_deadline_and_is_late_only_once_the_lists_are_out(fide, clock, tmp_path):
    clock.move_to("2026-08-10 12:00Z")
    (tmp_path / "a.csv").write_bytes(january(FIRST))
    assert "no longer rate it" not in run("import_results", tmp_path / "a.csv", "--accept")
    publish(fide, APRIL)
    assert figures(fide, FEBRUARY) == (1910, 1)
    (tmp_path / "b.csv").write_bytes(games(SECOND, name="Other", day="2026-01-12"))
    assert "no longer rate it" in run("import_results", tmp_path / "b.csv", "--accept")


def test_a_late_game_in_a_new_version_is_not_called_rated(fide, clock, owner, officer):
    first = accepted(owner, officer, january(FIRST))
    clock.move_to("2026-02-10 12:00Z")
    publish(fide, FEBRUARY)
    second = accepted(owner, officer, january(FIRST, SECOND), first)
    partly = "Partly rated, up to the list of 1 February 2026. "
    for address in ("/reports/", at(second)):
        assert f"{partly}The rest will be rated by the list of 1 March" in read(owner, address)
    clock.move_to("2026-04-10 12:00Z")
    publish(fide, APRIL)
    assert "Rated on the lists from 1 February 2026 to 1 March 2026." in read(owner, at(second))
    third = accepted(owner, officer, january(FIRST, SECOND, THIRD), first)
    assert "Some games were reported too late" in read(owner, at(third))
    rate_in_own_period(fide, None)
    assert "wait for a correction of the list of 1 February 2026." in read(owner, at(third))
    assert "too late" not in read(owner, at(third))


def test_a_report_keeps_the_games_that_a_later_one_repeats(fide, clock, owner, officer):
    first = accepted(owner, officer, january(FIRST))
    clock.move_to("2026-02-10 12:00Z")
    publish(fide, FEBRUARY)
    both = accepted(owner, officer, january(FIRST, SECOND), first)
    accepted(owner, officer, january(SECOND, THIRD), first, partial=True)
    assert "The rest will be rated by the list of 1 March 2026." in read(owner, at(both))


def test_a_correction_of_an_old_result_is_not_too_late(fide, clock, owner, officer):
    first = accepted(owner, officer, january(FIRST))
    clock.move_to("2026-05-10 12:00Z")
    publish(fide, MAY)
    sent(owner, january("1;1;2;0-1"), path=f"/upload/?tournament={first.tournament_id}")
    for address in ("/reports/", f"/tournaments/{first.tournament_id}/"):
        text = read(owner, address)
        assert "too late" not in text and "1 June" not in text


def test_a_match_that_did_not_count_shows_no_change_from_elsewhere(fide, clock, client):
    clock.move_to("2026-03-02 12:00Z")
    run("import_results", FILES / "match-with-an-unrated-player.trf", "--accept")
    play(*Player.objects.filter(member_id__in="12").order_by("pk"), day=date(2026, 2, 10))
    publish(fide, MARCH)
    assert figures(fide, MARCH) == (1910, 1)
    page = read(client, f"/tournaments/{Tournament.objects.get(name='Title match').pk}/")
    assert "Not counted No game has counted for National. Not counted:" in page
    assert "+10" not in page and "Counted for" not in page
    assert "not counted" in read(client, "/tournaments/")
