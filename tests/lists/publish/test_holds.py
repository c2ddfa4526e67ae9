"""Lists that are left alone: what holds them, for how long, and who is told."""

from datetime import date
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command

from ratings.base.jobs import run_waiting_jobs, start_job
from ratings.base.models import Change, Mail
from ratings.desk.jobs.reports import accept_all_clean, accept_large_report
from ratings.desk.kit.pages import url_of
from ratings.lists.holds.reminders import remind_staff
from ratings.lists.holds.waiting_reports import waiting_reports
from ratings.lists.models import Adjustment, Edition, Hold, ListRules, RatingList
from ratings.lists.publish.drafts import approve_draft, compute_draft
from ratings.lists.publish.due import run_due
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.editing import move_deadline
from ratings.lists.settings.setup import set_list
from ratings.reports.accepting import accept_report
from ratings.reports.returning import return_report
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.models import Category, Dispute
from ratings.words import say
from tests.builders import APRIL, JULY, OCTOBER, OPENING, play, there_since, tournament
from tests.pages import text_of
from tests.reports.sending import EVENING, ROUND_TWO, accepted, organiser, sent, texts

STAFF, EVA = "admin@example.com", "eva@example.org"
CHECKED = "The list of 1 April 2024 is being checked"


@pytest.fixture
def clock():
    with time_machine.travel("2024-03-20 12:00Z") as traveller:
        yield traveller


@pytest.fixture
def national(clock, national, admin_user):
    RatingList.objects.update(automatic_from=OPENING)
    return national


@pytest.fixture
def eva(national, members):
    there_since(national, OPENING)
    national.refresh_from_db()
    return organiser("eva")


@pytest.fixture
def game(eva, members):
    return play(members[0], members[4], day=date(2024, 1, 15))


@pytest.fixture
def three(eva):
    return [
        sent(f"2024-03-0{day},1,1,2,1-0", f"2024-03-0{day},1,3,4,0-1", sender=eva, name=name)
        for day, name in enumerate(["Open", "Cup", "League"], 1)
    ]


@pytest.fixture
def run_on(clock):
    """Runs the job twice on that day, and returns the mail that it wrote."""

    def run(day, hour="10:00Z"):
        clock.move_to(f"{day} {hour}")
        Mail.objects.all().delete()
        for _ in range(2):
            run.notes = texts(run_due())
            remind_staff()
        return list(Mail.objects.order_by("pk"))

    return run


def published():
    return [edition.rating_date.date for edition in Edition.objects.current()][1:]


def health(client):
    response = client.get("/health/")
    return response.status_code, response.json()["lists"]


def test_three_reports_and_nobody_at_the_desk(game, three, run_on, client):
    mails, checked = {}, []
    for day in [*(f"03-{n}" for n in range(23, 32)), *(f"04-0{n}" for n in range(1, 8))]:
        mails |= {(day, each.to): each for each in run_on(f"2024-{day}")}
        if day > "03-30":
            checked += [day for page in ("/", "/lists/national/") if CHECKED in get(client, page)]
    assert [(*key, each.subject) for key, each in mails.items()] == [
        ("03-25", STAFF, "Still to do for the list of 1 April 2024"),
        ("03-30", STAFF, "Still to do for the list of 1 April 2024"),
        ("04-01", STAFF, "National of 1 April 2024 waits for you"),
        ("04-04", STAFF, "National of 1 April 2024 came out without some reports"),
        ("04-04", EVA, "Your report is not on National of 1 April 2024"),
    ]
    assert all("- “Cup”. Games: 2." in each.body for each in mails.values())
    assert "without them on 4 April 2024" in mails["04-01", STAFF].body
    assert mails["04-04", EVA].body.count("They move on to the list of 1 July 2024.") == 3
    assert "http://localhost:8000/reports/" in mails["04-04", EVA].body
    assert checked == ["04-01", "04-01", "04-02", "04-02", "04-03", "04-03"]
    assert Edition.objects.current().last().published_at.date() == date(2024, 4, 4)


def test_under_cron_reports_accepted_on_the_last_day_make_the_list(game, three, run_on, clock):
    run_on("2024-04-01")
    clock.move_to("2024-04-03 20:00Z")
    start_job(accept_all_clean, say("Accepting clean reports"), None)
    clock.move_to("2024-04-04 03:00Z")
    call_command("run_due", stdout=StringIO())
    assert Edition.objects.current().get(rating_date__date=APRIL).totals["games"] == 1 + 3 * 2


@pytest.mark.parametrize("hold_days", [0, 3])
@pytest.mark.parametrize("accepts", [1, 3])
def test_a_list_waits_for_the_job_that_accepts_its_reports(game, three, run_on, accepts, hold_days):
    RatingList.objects.update(hold_days=hold_days)
    if hold_days:
        run_on("2024-04-01")
    if accepts == 1:
        start_job(accept_large_report, say("Accepting"), None, report=three[0].pk, member_from="")
    else:
        start_job(accept_all_clean, say("Accepting clean reports"), None)
    assert (run_on("2024-04-04"), published()) == ([], [])
    assert "Reports for it are being accepted." in run_on.notes
    run_waiting_jobs()
    run_on("2024-04-04")
    assert Edition.objects.current().get(rating_date__date=APRIL).totals["games"] == 1 + accepts * 2


def test_a_job_that_accepts_another_report_holds_nothing(game, three, run_on):
    run_on("2024-04-01")
    late = sent("2024-03-09,1,1,2,1-0", name="Late")
    start_job(accept_large_report, say("Accepting"), None, report=late.pk, member_from="")
    run_on("2024-04-04")
    assert published() == [APRIL]


def test_a_held_dates_own_address_says_that_it_is_being_checked(game, three, run_on, client):
    address = "/lists/national/2024-04-01/"
    run_on("2024-03-31")
    assert "There is no such page" in get(client, address)
    run_on("2024-04-01")
    assert CHECKED in get(client, address) and client.get(address).status_code == 404
    assert "There is no such page" in get(client, "/lists/national/2024-03-31/")
    run_on("2024-04-04")
    assert CHECKED not in get(client, address) and client.get(address).status_code == 200


def get(client, page):
    return text_of(client.get(page))


def test_only_accepting_the_last_report_publishes(three, run_on, national):
    (mail,) = run_on("2024-04-01")
    assert "no games" in mail.body and "“League”" in mail.body
    run_on("2024-04-20")
    for report in three[:2]:
        accept_report(report, None)
        run_on("2024-04-20")
        assert published() == []
    assert "still wait for review: 1." in run_on.notes and "on 2024-04-23" in run_on.notes
    assert "no games" not in run_on.notes
    accept_report(three[2], None)
    assert run_on("2024-04-20") == []
    assert Edition.objects.current().last().totals["games"] == 6
    assert not Hold.objects.exists()


def test_an_outage_does_not_use_the_days_up_and_a_backlog_waits_once(game, three, run_on, members):
    play(members[0], members[4], day=date(2024, 5, 1))
    play(members[0], members[4], day=date(2024, 8, 1))
    assert [each.subject for each in run_on("2024-10-10")] == [
        "National of 1 April 2024 waits for you"
    ]
    run_on("2024-10-12")
    assert published() == []
    last = run_on("2024-10-13")[-1]
    assert published() == [APRIL, JULY, OCTOBER]
    assert (last.to, "list of 1 January 2025" in last.body) == (EVA, True)


def test_with_no_days_it_comes_out_on_its_date_and_says_so(game, three, run_on):
    call_command("set_list", "national", "--hold-days", "0", stdout=StringIO())
    assert [each.to for each in run_on("2024-04-01")] == [STAFF, EVA]
    assert published() == [APRIL]


@pytest.mark.parametrize("days", ["-1", "7"])
def test_the_days_stay_under_a_week(national, days):
    with pytest.raises(CommandError, match="hold_days"):
        call_command("set_list", "national", f"--hold-days={days}")
    assert RatingList.objects.get().hold_days == 3


def test_an_officer_publishes_past_waiting_reports(game, three, run_on, national, admin_user):
    run_on("2024-04-01")
    approve_draft(compute_draft(national), admin_user)
    assert published() == [APRIL]
    assert [each.to for each in Mail.objects.all()] == [EVA], "the unsent hold mail is dropped"


def test_the_command_names_the_reports_that_it_leaves_out(game, three):
    said = StringIO()
    call_command("publish", "--list", "national", "--date", "2024-04-01", stdout=said, stderr=said)
    assert "since it waits for review: “Cup”. Games: 2." in said.getvalue()


def test_reports_that_would_not_change_the_list_hold_nothing(game, eva, clock, run_on):
    return_report(sent(*EVENING, sender=eva, name="Returned"), "Wrong", None)
    withdraw_report(sent(*ROUND_TWO, sender=eva, name="Withdrawn"), eva)
    rapid = Category.objects.get_or_create(slug="rapid", defaults={"name": "Rapid"})[0]
    sent("2024-03-01,1,1,2,1-0", name="Rapid", category=rapid)
    sent("2023-12-01,1,1,2,1-0", name="Before the opening")
    clock.move_to("2024-03-29 23:00Z")
    sent("2024-03-02,1,1,2,1-0", name="A second late")
    assert (run_on("2024-03-30"), run_on("2024-04-01"), published()) == ([], [], [APRIL])


def waiting(national, day):
    return [(each.report.name, each.games) for each in waiting_reports(national, day)]


def test_a_late_version_holds_with_the_games_that_came_in_time(eva, national, clock):
    first = sent(*EVENING, sender=eva, name="Winter")
    clock.move_to("2024-03-31 12:00Z")
    sent(*EVENING, *ROUND_TWO, sender=eva, name="Winter 2", tournament=first.tournament)
    assert waiting(national, APRIL) == [("Winter 2", 2)]


def test_a_correction_holds_only_the_list_that_has_yet_to_rate_the_game(eva, national):
    event = accepted(*EVENING, sender=eva).tournament
    sent("2024-02-10,1,1,2,0-1", EVENING[1], sender=eva, name="Mended", tournament=event)
    assert waiting(national, APRIL) == [("Mended", 0)]
    publish(national, APRIL)
    assert waiting(national, JULY) == []


def test_a_moved_deadline_ends_the_hold_and_starts_it_later(game, three, run_on, national, client):
    run_on("2024-04-01")
    move_deadline(national, APRIL, date(2024, 4, 15), None)
    assert run_on("2024-04-02")[0].subject.startswith("Still to do")
    assert (run_on("2024-04-14"), health(client)) == ([], (200, "ok"))
    assert CHECKED not in get(client, "/")
    assert "takes reports until 15 April" in run_on("2024-04-15")[0].body
    assert "without them on 19 April 2024" in run_on("2024-04-16")[0].body
    assert published() == []


def test_a_held_list_is_mailed_about_again_and_turns_health(eva, run_on, client, members):
    seen = [(len(run_on(f"2024-04-0{day}")), health(client)[0]) for day in range(1, 9)]
    assert [mails for mails, _ in seen] == [1, 0, 0, 1, 0, 0, 1, 0]
    assert [status for _, status in seen] == [200] * 7 + [503]
    play(*members[:2])
    run_on("2024-04-09")
    assert (published(), health(client)) == ([APRIL], (200, "ok"))


def test_judging_again_stores_nothing_while_nothing_changes(game, run_on, national, members):
    Adjustment.objects.create(
        rating_list=national, date=APRIL, player=members[0], rating=2700, reason="Slip"
    )
    run_on("2024-04-01")
    stored = (Edition.objects.get(published_at=None).pk, Change.objects.count())
    run_on("2024-04-30")
    assert (Edition.objects.get(published_at=None).pk, Change.objects.count()) == stored
    assert "The mean rating jumps" in run_on.notes and published() == []


def test_while_the_mail_server_is_down_one_mail_waits(eva, clock):
    for day in (1, 4, 7):
        clock.move_to(f"2024-04-0{day} 12:00Z")
        run_due()
    assert [each.state for each in Mail.objects.all()] == [Mail.State.WAITING]


def test_a_failure_is_mailed_about_again(game, run_on):
    ListRules.objects.update(rule_set="uninstalled")
    assert [len(run_on(f"2024-04-0{day}")) for day in range(1, 5)] == [1, 0, 0, 1]


def test_dates_left_to_an_officer_are_late_once_they_block_an_automatic_one(game, run_on, client):
    RatingList.objects.update(automatic_from=date(2024, 5, 1))
    assert (run_on("2024-06-30"), health(client)) == ([], (200, "ok"))
    assert "an officer publishes earlier dates" in run_on("2024-07-01")[0].body
    run_on("2024-07-08")
    assert health(client) == (503, "late")


def test_a_continuous_list_is_one_hold_over_the_days(game, three, run_on, client):
    set_list("national", calendar="continuous")
    RatingList.objects.update(needs_approval=True)
    assert [len(run_on(f"2024-03-{day}")) for day in (21, 22, 23, 24, 28)] == [1, 0, 0, 1, 1]
    assert health(client) == (503, "late")
    assert "The latest results are being checked" in get(client, "/")
    RatingList.objects.update(needs_approval=False)
    assert (run_on("2024-03-28"), health(client)) == ([], (200, "ok"))
    assert published() == [date(2024, 3, 28)], "waiting reports do not hold it"


def test_the_clock_a_year_ahead_for_one_run(game, run_on, members, client, admin_user):
    run_on("2025-03-20")
    assert published() == [APRIL] and Hold.objects.get().date == JULY
    (mail,) = run_on("2024-03-21")
    early = "National of 1 April 2024 came out before its date"
    assert early in mail.body and not Hold.objects.exists()
    client.force_login(admin_user)
    desk = get(client, "/admin/")
    assert early in desk and "held" not in desk
    assert "being checked" not in get(client, "/") and health(client) == (200, "ok")
    play(*members[:2], day=date(2024, 5, 1))
    assert (run_on("2024-07-01"), published()) == ([], [APRIL, JULY])


def test_the_desk_names_the_clock_that_ended_a_hold(game, three, run_on, client, admin_user):
    run_on("2024-04-01")
    run_on("2025-04-01")
    run_on("2024-04-02")
    client.force_login(admin_user)
    assert (
        "National of 1 April 2024 is recorded as published on 1 April 2025. "
        "The server’s clock was ahead then, or is behind now. If it lacks games"
    ) in get(client, "/admin/")
    run_on("2024-05-02")
    client.force_login(admin_user)
    assert "is recorded as published" not in get(client, "/admin/")


def test_a_list_approved_early_is_no_fault_of_the_clock(game, national, run_on):
    publish(national, APRIL)
    assert run_on("2024-03-21") == []


def test_the_desk_says_the_present_reason(game, three, run_on, clock, national, request):
    run_on("2024-04-01")
    officer = request.getfixturevalue("officer")
    for page in ("/admin/", url_of(national, "draft")):
        text = get(officer, page)
        assert "held for reports that came in time (3)" in text and "League" in text


def test_reminders_say_all_that_waits_in_one_mail_for_all_lists(game, run_on):
    second = set_list("second", rules="elo", calendar="quarterly", category="standard")
    publish(second, APRIL.replace(month=1))
    tournament("Youth day", date(2024, 3, 9), announced=True)
    tournament("Long ago", date(2023, 3, 9), announced=True)
    Dispute.objects.create(game=game, name="Ann", email="ann@example.org", text="A draw.")
    (mail,) = run_on("2024-03-30")
    assert mail.body.count("“Youth day”, which ended on 9 March 2024.") == 2
    assert "Disputes without an answer: 1." in mail.body and "Long ago" not in mail.body
    assert "took reports until 29 March 2024" in mail.body
    assert run_on("2024-03-31") == [], "the missed turn of the week before does not follow"


def test_a_weekly_list_reminds_on_its_last_day_only(game, three, run_on, national):
    set_list("national", calendar="weekly")
    publish(RatingList.objects.get(), date(2024, 3, 18))
    assert [len(run_on(f"2024-03-{day}")) for day in (21, 23, 24)] == [0, 0, 1]
