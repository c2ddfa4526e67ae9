"""What organisers are told without asking."""

from datetime import date

import pytest
import time_machine
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.base.models import Mail
from ratings.lists.models import RatingList
from ratings.lists.publish.corrections import publish_corrections
from ratings.lists.publish.due import run_due
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.reports.notices import rated
from ratings.reports.notices.rated import tell_rated
from ratings.reports.notices.unreported import remind_organisers
from ratings.reports.returning import return_report
from ratings.tournaments.amending import correct_result
from ratings.tournaments.announcing import call_off, change_announcement
from ratings.tournaments.models import Game, Organiser
from ratings.words import Refusal
from tests.builders import APRIL, JULY, OPENING, play, there_since, tournament
from tests.reports.sending import EVENING, ROUND_TWO, accepted, organiser, sent

EVA = "eva@example.org"


@pytest.fixture
def clock():
    with time_machine.travel("2024-03-01 12:00Z") as traveller:
        yield traveller


@pytest.fixture
def eva(clock, national, members):
    there_since(national, OPENING)
    RatingList.objects.update(automatic_from=OPENING)
    return organiser("eva")


@pytest.fixture
def mail_on(clock):
    """Does the chores twice on that day, and returns the mail that they wrote."""

    def do(day):
        clock.move_to(f"2024-{day} 12:00Z")
        Mail.objects.all().delete()
        for _ in range(2):
            remind_organisers()
            tell_rated()
        return list(Mail.objects.order_by("to"))

    return do


def announced(user, name, day, **details):
    return tournament(name, day, announced=True, organiser=user and user.organiser, **details)


def test_one_reminder_three_days_after_the_last_day(eva, mail_on):
    cup = announced(eva, "Cup {0}", date(2024, 3, 2))
    announced(eva, "Blitz night", date(2024, 3, 2))
    assert mail_on("03-04") == []
    (mail,) = mail_on("03-05")
    assert mail.to == EVA and "“Blitz night”" in mail.body
    assert (
        "“Cup {0}” ended on 2 March 2024, and has no report yet. "
        "National of 1 April 2024 takes reports until 29 March 2024.\n"
        f"http://localhost:8000/upload/?tournament={cup.pk}\n"
    ) in mail.body
    assert mail_on("03-20") == []


def test_it_comes_sooner_if_the_deadline_is_near(eva, mail_on):
    announced(eva, "Cup", date(2024, 3, 27))
    assert [len(mail_on(day)) for day in ("03-27", "03-28", "03-30")] == [0, 1, 0]


def test_a_moved_tournament_gets_another(eva, mail_on):
    cup = announced(eva, "Cup", date(2024, 3, 2))
    assert len(mail_on("03-05")) == 1
    change_announcement(cup, {"start": date(2024, 3, 9), "end": date(2024, 3, 9)}, eva)
    assert [len(mail_on(day)) for day in ("03-11", "03-12", "03-13")] == [0, 1, 0]


def test_a_date_that_catches_up_reminds_of_an_older_tournament(eva, clock, mail_on, national):
    announced(eva, "Cup", date(2024, 2, 10))
    clock.move_to("2024-04-10 12:00Z")
    there_since(national, date(2024, 4, 9))
    (mail,) = mail_on("04-10")
    assert "National of 1 April 2024 takes reports until it is published." in mail.body
    assert mail_on("04-11") == []


def test_no_reminder_is_sent_in_vain(eva, mail_on):
    day = date(2024, 2, 10)
    call_off(announced(eva, "Called off", day), eva)
    announced(eva, "Void", day, void_reason="Never held")
    announced(eva, "Last quarter's", date(2023, 12, 20))
    announced(None, "Nobody's", day)
    sent(*EVENING, sender=eva, tournament=announced(eva, "Sent", day))
    report = sent(*ROUND_TWO, sender=eva, tournament=announced(eva, "Returned", day))
    return_report(report, "Wrong", None)
    gone = organiser("gone")
    announced(gone, "Of a closed account", day)
    User.objects.filter(pk=gone.pk).update(is_active=False)
    assert mail_on("03-05") == []


def test_a_clubs_tournament_reminds_its_organisers_in_their_language(eva, owner, mail_on):
    Organiser.objects.filter(user=owner.user).update(language="nl")
    announced(None, "Cup", date(2024, 3, 2), club=owner.user.organiser.club)
    (mail,) = mail_on("03-05")
    assert (mail.to, "2 maart 2024" in mail.body) == ("olga@example.org", True)


def test_one_mail_when_games_are_rated_and_none_for_a_correction(eva, clock, mail_on, national):
    winter = accepted(*EVENING, sender=eva, name="Winter").tournament
    accepted(*ROUND_TWO, "2024-02-17,2,5,Guest,+/-", sender=eva, file="Cup.csv")
    accepted("2024-02-20,1,1,5,1-0", sender=User.objects.create_user("staff", "s@example.org"))
    assert mail_on("03-31") == []
    clock.move_to("2024-04-01 12:00Z")
    run_due()
    (mail,) = mail_on("04-01")
    assert (mail.to, mail.subject) == (EVA, "Your games are rated")
    assert mail.body.startswith(
        "National of 1 April 2024 has rated these games:\n\n"
        f"- “Winter”. Games: 2.\n  http://localhost:8000/tournaments/{winter.pk}/\n"
        "- “Cup”. Games: 2.\n"
    )
    correct_result(Game.objects.first(), 0, 2, None)
    assert len(publish(national, APRIL, reason="Reversed")) == 1
    assert mail_on("04-02") == []


@pytest.fixture
def late_cup(eva, clock, national):
    """April is out with “Winter”, and “Cup” has since been ticked under “Late games”."""
    accepted(*EVENING, sender=eva, name="Winter")
    clock.move_to("2024-04-01 12:00Z")
    run_due()
    accepted(*ROUND_TWO, sender=eva, file="Cup.csv")
    rate_in_own_period(national, None)


def rated_mail():
    return list(Mail.objects.filter(subject="Your games are rated"))


def test_late_games_are_told_of_once_their_correction_is_out(late_cup, mail_on, national):
    (mail,) = mail_on("04-01")
    assert "“Winter”" in mail.body and "“Cup”" not in mail.body
    assert mail_on("05-01") == []
    with pytest.raises(Refusal, match="changed since you looked"):
        publish_corrections(national, "Late", None, seen=[])
    assert rated_mail() == []
    publish_corrections(national, "Late", None)
    (mail,) = rated_mail()
    assert mail.to == EVA and "“Winter”" not in mail.body
    assert "National of 1 April 2024 has rated these games:\n\n- “Cup”. Games: 2." in mail.body
    assert mail_on("05-01") == []


def test_a_correction_before_the_first_mail_makes_no_second(late_cup, mail_on, national):
    publish_corrections(national, "Late", None)
    assert rated_mail() == []
    (mail,) = mail_on("04-01")
    assert "“Winter”" in mail.body and "“Cup”" in mail.body


def test_of_a_backlog_only_the_latest_date_is_told(eva, clock, mail_on, members):
    for name, day in [("Old", date(2024, 2, 1)), ("New", date(2024, 5, 1))]:
        play(*members[:2], day=day, event=tournament(name, day, organiser=eva.organiser))
    clock.move_to("2024-07-20 12:00Z")
    run_due()
    (mail,) = mail_on("07-20")
    assert "“New”" in mail.body and "“Old”" not in mail.body


def test_catching_up_and_an_old_backup_tell_nobody(eva, clock, mail_on, members, national):
    for day in (date(2024, 2, 1), date(2024, 5, 1)):
        play(*members[:2], day=day, event=tournament("Cup", day, organiser=eva.organiser))
    clock.move_to("2024-04-05 12:00Z")
    publish(there_since(national, date(2024, 4, 5)), APRIL)
    assert mail_on("04-05") == []
    clock.move_to("2024-07-01 12:00Z")
    publish(national, JULY)
    assert mail_on("07-20") == []


def test_a_continuous_list_tells_once_the_day_is_over(eva, mail_on):
    set_list("national", calendar="continuous")
    for row in ("2024-03-01,1,1,2,1-0", "2024-03-01,1,3,4,1-0"):
        accepted(row, sender=eva, name=row)
        run_due()
        assert mail_on("03-01") == []
    (mail,) = mail_on("03-02")
    assert mail.body.count("Games: 1.") == 2


def test_a_list_made_between_a_deadline_and_its_date_is_news(eva, clock, mail_on, national):
    accepted(*EVENING, sender=eva)
    clock.move_to("2024-04-01 12:00Z")
    publish(there_since(national, date(2024, 3, 31)), APRIL)
    assert [each.to for each in mail_on("04-01")] == [EVA]


def test_a_correction_while_the_news_is_collected_is_told(late_cup, national, mail_on, monkeypatch):
    collect = rated.rated_news

    def collect_and_correct(*arguments):
        monkeypatch.setattr(rated, "rated_news", collect)
        news = collect(*arguments)
        publish_corrections(national, "Late games", None)
        return news

    monkeypatch.setattr(rated, "rated_news", collect_and_correct)
    (mail,) = mail_on("04-01")
    assert "“Winter”" in mail.body and "“Cup”" in mail.body


def test_telling_takes_its_locks_in_the_order_of_a_correction(late_cup):
    order = ['FROM "lists_ratinglist"', 'UPDATE "lists_ratingdate"']
    if connection.vendor == "postgresql":
        order = ["pg_advisory_xact_lock_shared", "FOR NO KEY UPDATE", order[1]]
    with CaptureQueriesContext(connection) as queries:
        tell_rated()
    _, _, transaction = " ".join(each["sql"] for each in queries).partition("SAVEPOINT")
    places = [transaction.index(each) for each in order]
    assert places == sorted(places)
