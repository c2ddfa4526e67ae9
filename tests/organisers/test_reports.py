import pytest
import time_machine
from django.contrib.auth.models import Group, User

from ratings.accounts.groups import AUDITOR, SECRETARY
from ratings.lists.publish.publishing import publish
from ratings.reports.accepting import accept_report
from ratings.reports.returning import return_report
from ratings.tournaments.models import Game, Organiser, Report, Tournament
from tests.builders import APRIL
from tests.organisers.pages import CLEAN, at, draft, fields_of, sent, text_of, upload

pytestmark = [pytest.mark.usefixtures("players"), pytest.mark.slow]
PAGES = ["", "details/", "players/", "findings/", "file/", "withdraw/"]
ACTIONS = {
    "details/": {"name": "Cup", "start": "2024-02-10", "end": "2024-02-10", "category": "standard"},
    "players/": {"who-0": "guest"},
    "withdraw/": {},
    "send/": {},
}
SPRING = {"name": "Spring cup", "start": "2024-02-10", "end": "2024-02-11", "category": "standard"}


def stored(report):
    return Report.objects.values("name", "choices", "state").get(pk=report.pk)


@pytest.mark.parametrize(
    ("who", "of_a_draft", "once_sent"),
    [
        ("owner", 200, 200),
        ("clubmate", 404, 200),
        ("outsider", 404, 404),
        ("visitor", 302, 302),
        ("officer", 200, 200),
    ],
)
def test_who_sees_a_report(request, owner, who, of_a_draft, once_sent):
    client = request.getfixturevalue(who)
    for report, status in ((sent(owner), once_sent), (draft(owner), of_a_draft)):
        assert {client.get(at(report, page)).status_code for page in PAGES} == {status}


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("who", ["owner", "clubmate", "outsider", "visitor", "officer"])
def test_who_changes_a_report(request, owner, who, action):
    report = sent(owner)
    return_report(report, "Check round 1.", None)
    before = stored(report)
    shown = fields_of(owner.get(at(report))) if action == "send/" else {}
    request.getfixturevalue(who).post(at(report, action), ACTIONS[action] | shown)
    assert (stored(report) != before) == (who in ("owner", "clubmate", "officer"))


@pytest.mark.parametrize("who", ["owner", "clubmate", "outsider", "visitor", "officer"])
def test_who_sends_a_new_version(request, owner, who):
    tournament = sent(owner).tournament
    client = request.getfixturevalue(who)
    upload(client, CLEAN, path=f"/upload/?tournament={tournament.pk}", partial=False)
    assert tournament.reports.count() == (1 if who in ("outsider", "visitor") else 2)


@pytest.mark.parametrize(("group", "file_status"), [(AUDITOR, 200), (SECRETARY, 403)])
def test_staff_who_may_only_look(owner, outsider, group, file_status):
    report = sent(owner)
    User.objects.filter(pk=outsider.user.pk).update(is_staff=True)
    outsider.user.groups.add(Group.objects.get(name=group))
    assert outsider.get(at(report)).status_code == 200
    assert outsider.get(at(report, "file/")).status_code == file_status
    assert {outsider.post(at(report, action)).status_code for action in ACTIONS} == {403}


def test_a_suspended_organiser_sees_nothing(owner):
    report = sent(owner)
    Organiser.objects.update(approved=False)
    assert {owner.get(path).status_code for path in ("/reports/", at(report))} == {403}


def test_the_list_has_state_deadline_and_remark(owner, clubmate, outsider):
    return_report(sent(owner), "Check round 1.", None)
    for client in (owner, clubmate):
        page = text_of(client.get("/reports/"))
        assert "Winter open returned" in page
        assert "list of 1 April 2024 (deadline 29 March)" in page
        assert "Check round 1." in page
    assert "Winter open" not in text_of(outsider.get("/reports/"))


def test_the_original_file_comes_as_an_attachment(owner):
    response = owner.get(at(draft(owner, name="één.html"), "file/"))
    assert response.content == CLEAN
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%A9%C3%A9n.html"


def test_an_accepted_report_is_withdrawn_with_its_games(owner):
    report = sent(owner)
    accept_report(report, None)
    assert "withdrawn" in text_of(owner.post(at(report, "withdraw/"), follow=True))
    assert not Game.objects.valid().exists()


def test_a_rated_report_says_so_and_stays(owner, national):
    report = sent(owner)
    accept_report(report, None)
    with time_machine.travel(APRIL):
        publish(national, APRIL)
    assert "Rated on the list of 1 April 2024." in text_of(owner.get("/reports/"))
    assert "has been rated" in text_of(owner.post(at(report, "withdraw/"), follow=True))
    assert Game.objects.valid().count() == 2


def test_a_discarded_draft_leaves_the_list(owner):
    assert "Winter open" not in text_of(owner.post(at(draft(owner), "withdraw/"), follow=True))


def test_an_announced_tournament_waits_for_its_results(owner, clubmate, outsider, visitor):
    visitor.post("/reports/announce/", SPRING)
    owner.post("/reports/announce/", SPRING)
    tournament = Tournament.objects.get()
    assert "Spring cup results are due" in text_of(clubmate.get("/reports/"))
    assert "Spring cup" not in text_of(outsider.get("/reports/"))
    undated = b"white,black,result\n11,12,1-0\n"
    report = sent(clubmate, undated, path=f"/upload/?tournament={tournament.pk}")
    assert (report.tournament, report.name, report.end) == (
        tournament,
        "Spring cup",
        tournament.end,
    )
    assert "results are due" not in text_of(owner.get("/reports/"))


def test_an_announcement_ends_after_it_starts(owner):
    page = owner.post("/reports/announce/", SPRING | {"end": "2024-01-01"})
    assert "The last day is before the first." in text_of(page)


@pytest.mark.parametrize("who", ["owner", "clubmate", "outsider", "visitor"])
def test_who_calls_a_tournament_off(request, owner, who):
    owner.post("/reports/announce/", SPRING)
    request.getfixturevalue(who).post(f"/reports/announce/{Tournament.objects.get().pk}/call-off/")
    assert Tournament.objects.get().announced == (who in ("outsider", "visitor"))


def test_a_report_from_before_the_opening_is_promised_no_list(owner):
    sent(owner, CLEAN.replace(b"2024-02-10", b"2023-12-10"))
    assert "for the list of" not in text_of(owner.get("/reports/"))
