import re

from django.contrib.auth.models import User

from ratings.base.models import Job
from ratings.desk.admin.review import reports
from ratings.desk.kit.pages import url_of
from ratings.lists.publish.publishing import publish
from ratings.tournaments.models import Dispute, Game, Tournament
from tests.builders import APRIL, play, tournament
from tests.desk.steps import path_of, press
from tests.pages import text_of
from tests.reports.sending import EVENING, draft, organiser, sent


def test_an_officers_own_report_accepted_twice_and_uploaded_again_counts_once(
    officer, members, mailoutbox, django_capture_on_commit_callbacks
):
    User.objects.update(email="officer@example.org")
    me = User.objects.get()
    report = sent(*EVENING, sender=me)
    assert "This report is clean" in text_of(officer.get(url_of(report)))
    with django_capture_on_commit_callbacks(execute=True):
        for answer in ("Accepted: Winter.", "Winter had already been accepted."):
            assert answer in text_of(press(officer, url_of(report, "accept")))
        press(officer, url_of(draft(*EVENING, sender=me), "accept"))
    assert (Game.objects.count(), len(mailoutbox)) == (2, 1)


def test_a_large_report_is_accepted_by_a_job(officer, members, monkeypatch):
    monkeypatch.setattr(reports, "MOST_GAMES_AT_ONCE", 1)
    press(officer, url_of(sent(*EVENING), "accept"))
    assert (Job.objects.get().state, Game.objects.count()) == ("done", 2)


def test_doubts_stand_on_one_page_and_block_accepting(officer, members):
    report = sent("2024-02-10,1,Lote Aerden,Karl Brouwels,1-0")
    page = officer.get(url_of(report))
    assert "Doubts about who played (2)" in text_of(page)
    assert f"/reports/{report.pk}/players/" in page.text
    assert "Settle who" in text_of(press(officer, url_of(report, "accept")))
    assert not Game.objects.exists()


def test_accepting_all_clean_leaves_the_rest(officer, members):
    sent(*EVENING)
    sent("2024-03-10,1,Lote Aerden,2,1-0", file="Spring.csv")
    text = text_of(press(officer, "/admin/tournaments/report/accept-clean/"))
    assert "Reports accepted: 1. Left for you: 1." in text
    assert "Spring waiting, doubts: 1" in text


def test_returning_needs_a_remark(officer, members):
    report = sent(*EVENING)
    assert "required" in press(officer, url_of(report, "send_back")).text
    press(officer, url_of(report, "send_back"), remark="Round <2> is missing")
    assert "Remark Round <2> is missing" in text_of(officer.get(url_of(report)))


def test_a_game_that_is_not_rated_yet_is_voided_and_restored_without_a_correction(officer, members):
    game = play(*members[:2])
    page = press(officer, url_of(game, "void"), reason="Never played")
    assert path_of(page) == url_of(game) and "void: Never played" in text_of(page)
    press(officer, url_of(game, "restore"))
    assert Game.objects.valid().count() == 1


def test_a_game_of_many_players_is_voided_whole(officer, members):
    a, b, c, d = members
    pairs = [play(a, b, table=1), play(a, c, table=1), play(b, c, table=1)]
    other = play(a, d, table=2)
    press(officer, url_of(pairs[0], "void"), reason="Abandoned")
    assert list(Game.objects.valid()) == [other]


def test_a_guest_is_linked_to_a_member(officer, members):
    game = play(members[0], 1500)
    press(officer, url_of(game.black, "link"), player=members[1].pk)
    assert Game.objects.get().black.player == members[1]


def test_a_dispute_is_answered_once(officer, games, mailoutbox, django_capture_on_commit_callbacks):
    dispute = Dispute.objects.create(game=games[0], name="K", email="k@example.org", text="<i>Won")
    page = officer.get(url_of(dispute))
    assert "&lt;i&gt;Won" in page.text and url_of(games[0], "correct") in page.text
    with django_capture_on_commit_callbacks(execute=True):
        for answer in ("You are right.", "Again"):
            press(officer, url_of(dispute, "answer"), answer=answer)
    assert [(mail.to, "You are right." in mail.body) for mail in mailoutbox] == [
        (["k@example.org"], True)
    ]


def test_fees_count_played_games_that_stand_and_text_stays_text(officer, national, members):
    a, b, c, d = members
    sender = organiser("eva")
    User.objects.filter(pk=sender.pk).update(first_name="=1+1")
    one, two = (tournament(name, organiser=sender.organiser) for name in ("One", "Two"))
    play(a, b, event=one), play(c, d, event=one), play(a, c, event=two), play(a, d)
    play(b, d, event=two, played=False), play(b, c, event=two, void_reason="Fixed")
    publish(national, APRIL)
    period = {"lists": national.pk, "first": "2024-01-01", "last": "2024-12-31"}
    page = press(officer, "/admin/tournaments/tournament/fees/", **period)
    assert officer.get(path_of(page) + "?csv").content.decode("utf-8-sig").splitlines() == [
        "list,rating_date,organiser,email,club,tournaments,games,non_members,non_member_names",
        "National,2024-04-01,,,,1,1,0,",
        "National,2024-04-01,'=1+1,eva@example.org,,2,3,0,",
    ]


def test_a_tournament_is_announced_and_links_to_its_records(officer, national, games):
    days = {"start": "2024-09-01", "end": "2024-09-02", "announced": "on"}
    press(officer, "/admin/tournaments/tournament/add/", name="Open", category="standard", **days)
    assert Tournament.objects.get(announced=True).name == "Open"
    links = re.findall(
        r'href="([^"]*\?tournament=\d+)"', officer.get(url_of(games[0].tournament)).text
    )
    counts = [re.search(r"(\d+) in all", officer.get(link).text)[1] for link in links]
    assert counts == ["1", "2", "0"]
