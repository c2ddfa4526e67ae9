import pytest

from ratings.players.models import Player
from ratings.reports.accepting import accept_report
from ratings.tournaments.models import Organiser, Report
from tests.organisers.pages import CLEAN, at, draft, games, send, sent, text_of, upload

pytestmark = [pytest.mark.usefixtures("players"), pytest.mark.slow]
AHEAD = games("1;Aerts, Ann;Boon, Bob;1-0", day="2024-03-01")


def test_the_preview_has_results_dates_and_estimates(owner):
    page = text_of(upload(owner, CLEAN))
    assert "Counts for 1 April 2024 Deadline 29 March 2024, 23:59" in page
    # Equal ratings expect half a point, and K is 24 at the 151st game.
    assert "1 Aerts, Ann id 11 +12 1800 → 1812 1 1 2w" in page
    assert "2 Boon, Bob id 12 −12 1800 → 1788 0 0 1b" in page


def test_forfeits_and_byes_score_but_move_no_rating(owner):
    page = text_of(upload(owner, games("1;11;12;1-0F", "1;13;bye;1-0", "2;13;14;1/2-1/2")))
    assert "id 11 0 1800 → 1800 1 + 2w" in page
    assert "id 13 0 1800 → 1800 1½ 1 bye ½ 4w" in page


def test_a_clean_report_is_sent_once(owner):
    report = draft(owner)
    send(owner, report)
    received = report.received_at
    send(owner, report)
    assert (report.state, report.received_at) == ("waiting", received)


def test_a_trusted_organiser_hears_that_it_was_accepted(owner):
    Organiser.objects.update(trusted=True)
    assert "accepted at once" in text_of(send(owner, draft(owner)))


def test_a_warning_needs_its_own_tick(owner):
    report = draft(owner, AHEAD)
    page = text_of(owner.post(at(report, "send/"), {"tick": "of another warning"}))
    assert "Tick each warning" in page
    assert "Line 2: Games dated in the future" in page
    assert Report.objects.get().state == "draft"
    send(owner, report)
    assert report.state == "waiting"


def test_an_error_blocks(owner):
    report = draft(owner, games("1;11;12;1-0", "1;13;14;7-3"))
    page = text_of(owner.get(at(report)))
    assert "Line 3: “7-3” is not a result" in page
    assert "Send the report" not in page
    send(owner, report)
    assert report.state == "draft"


def test_a_thousand_warnings_take_one_tick_and_the_table_has_pages(owner):
    rows = [f"Cup,2024-02-10,Stranger {n},{9000 + n},11,1-0" for n in range(1100)]
    table = "\n".join(["tournament,date,white,white_id,black,result", *rows])
    report = draft(owner, table.encode())
    page = owner.get(at(report, "?page=2"))
    assert "And 1097 more like these" in text_of(page)
    assert [row.number for row in page.context["rows"]] == list(range(101, 201))
    assert [row.label for row in owner.get(at(report, "?q=10099")).context["rows"]] == [
        "Stranger 1099"
    ]
    assert "Line 1101" not in text_of(page)
    assert "id 10099" in text_of(owner.get(at(report, "findings/?page=6")))
    send(owner, report)
    assert report.state == "waiting"


def test_a_new_version_shows_its_difference(owner):
    first = sent(owner)
    accept_report(first, None)
    version = games("1;Aerts, Ann;Boon, Bob;0-1", "2;Aerts, Ann;Claes, Cas;1-0")
    path = f"/upload/?tournament={first.tournament_id}"
    page = text_of(upload(owner, version, path=path, partial=False))
    assert "Games corrected: 1. Removed: 1. Added: 1. The same: 0." in page
    assert (
        "corrected Aerts, Ann – Boon, Bob 1–0 round 1 · 10 Feb 2024 Aerts, Ann – Boon, Bob 0–1"
        in page
    )
    assert "removed Claes, Cas – Dewit, Dirk ½–½" in page


def test_a_part_adds_to_the_tournament(owner):
    first = sent(owner)
    accept_report(first, None)
    part = games("2;Aerts, Ann;Claes, Cas;1-0", name="Round two", day="2024-02-17")
    path = f"/upload/?tournament={first.tournament_id}"
    accept_report(sent(owner, part, path=path, partial=True), None)
    assert first.tournament.games.valid().count() == 3


@pytest.mark.parametrize(
    "query", ["?page=x", "?page=-1", "?changes=99", "?q=%00", "?q=" + "x" * 999]
)
def test_a_bad_address_is_no_server_error(owner, query):
    assert owner.get(at(draft(owner), query)).status_code in (200, 400)


def test_a_hidden_member_given_by_id_stays_unnamed(owner, players):
    accept_report(sent(owner, games("1;11;12;1-0")), None)
    Player.objects.filter(pk=players.ann.pk).update(hidden=True)
    page = text_of(upload(owner, games("1;11;12;0-1")))
    assert "a hidden member – Boon, Bob 0–1" in page
    assert "Aerts" not in page
