"""A continuous list's pages, for every audience, and its commands."""

import io
from datetime import date

import pytest
from django.core.management import call_command

from ratings.base.models import LastRun
from ratings.lists.compute.live import estimate_changes
from ratings.lists.in_force import official_edition
from ratings.lists.publish.continuous import update_list
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.drafts import compute_draft
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.models import Game, Report
from ratings.words import Refusal
from tests.builders import NAMES, evening_list, member, play
from tests.pages import text_of

LAST_WEEK, TODAY = date(2024, 2, 27), date(2024, 3, 5)


@pytest.fixture
def club(national, time_machine):
    """Two draws last week and tonight, and then a win for the first of two players."""
    national.delete()
    club, (ann, bob) = evening_list(), map(member, NAMES[:2])
    for day, score in [(LAST_WEEK, 1), (TODAY, 1), (TODAY, 2)]:
        time_machine.move_to(f"{day} 20:00Z")
        play(ann, bob, score, day)
        update_list(club)
    return club


def run(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


@pytest.fixture
def send(tmp_path):
    def import_result(result, *flags, day=TODAY):
        path = tmp_path / "cup.csv"
        path.write_text(f"date,white,black,result\n{day},2,1,{result}\n")
        return run("import_results", str(path), "--accept", "--name", "Cup", *flags)

    return import_result


@pytest.mark.slow
def test_no_page_speaks_of_a_deadline_or_a_correction(club, visitor, superuser):
    compute_draft(club)
    public = ["/", "/lists/", "/lists/club/", "/lists/club/rules/", "/lists/club/live/"]
    public += [f"/lists/club/{TODAY}/{end}" for end in ("?edition=1", "difference/", "top/")]
    public += [f"/players/1/{end}" for end in ("", "live/", "results/", f"club/{TODAY}/")]
    public += [f"/tournaments/{Game.objects.last().tournament_id}/", "/lists/club/dates/"]
    desk = ["/admin/", f"/admin/lists/ratinglist/{club.pk}/draft/"]
    desk += [f"/admin/lists/edition/{official_edition(club).pk}/change/"]
    for client, addresses in [(visitor, public), (superuser, desk)]:
        for address in addresses:
            response = client.get(address)
            assert response.status_code == 200, address
            text = text_of(response).lower()
            for word in ("deadline", "corrected", "reports by", "may be pending"):
                assert word not in text, address
    assert superuser.get(f"/admin/lists/ratinglist/{club.pk}/deadline/").status_code < 500


def test_the_list_speaks_of_today_and_last_time(club, visitor):
    text = text_of(visitor.get("/lists/club/"))
    assert "Today’s list, 5 March 2024" in text
    assert "Updated at 21:00." in text
    assert "Changes are since last time, 27 February 2024." in text
    assert text_of(visitor.get("/lists/club/dates/")).count("5 March 2024") == 1
    editions = visitor.get("/api/v1/lists/club/editions/").json()["results"]
    assert [each["update"] for each in editions] == [True, False, False]


def test_an_import_is_published_at_once_and_exported_without_a_date(club, send):
    assert "Published Club of 2024-03-05, edition 3" in send("0-1")
    assert ",1532," in run("export_list", "--list", "club").splitlines()[1]
    assert not LastRun.objects.exists(), "only the schedule shows the job to be alive"


def test_a_report_can_be_withdrawn_until_midnight(club, send, time_machine):
    send("0-1")
    withdraw_report(Report.objects.last(), None)
    assert update_list(club).edition.entries.get(position=1).rating == 1516
    send("0-1")
    time_machine.move_to("2024-03-06 12:00Z")
    with pytest.raises(Refusal, match="has been rated"):
        withdraw_report(Report.objects.order_by("pk").last(), None)
    assert pending_corrections(club) == []


def test_an_estimate_starts_from_tonights_ratings(club, send):
    send("0-1")
    report = Report.objects.get()
    assert estimate_changes(club, report.event, report.links) == {0: (1468, 1452), 1: (1532, 1548)}


@pytest.mark.parametrize(
    ("calendar", "warns"), [("continuous", False), ("weekly", True), ("monthly", True)]
)
def test_rate_counts_the_dates_own_games_on_a_continuous_list(tmp_path, calendar, warns):
    path = tmp_path / "games.csv"
    path.write_text(f"date,white,black,result\n{TODAY},Ann Aerts,Bob Baert,1-0\n")
    flags = ["--rules", "elo", "--date", str(TODAY), "--calendar", calendar]
    call_command("rate", str(path), *flags, stdout=io.StringIO(), stderr=(err := io.StringIO()))
    assert ("outside the period" in err.getvalue()) == warns
