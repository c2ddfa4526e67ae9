from datetime import date

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from ratings.accounts.groups import AUDITOR, SECRETARY
from ratings.base.models import Change, Federation
from ratings.desk.kit.pages import url_of
from ratings.lists.models import RatingList
from ratings.lists.publish.drafts import compute_draft
from ratings.lists.publish.due import run_due
from ratings.lists.settings.setup import set_list
from ratings.reports.sending import send_report
from ratings.tournaments.models import Bye, Dispute, Spelling
from tests.builders import APRIL, OCTOBER, member, play, tournament
from tests.clients import staff_client
from tests.desk.steps import CORRECTIONS, front, press
from tests.pages import text_of
from tests.past_builders import past_list
from tests.reports.sending import draft, organiser

pytestmark = pytest.mark.usefixtures("clock")


def test_an_empty_installation_shows_the_steps_until_they_are_taken(officer, national):
    assert "Steps to a first list Name the federation Its name" in front(officer)
    Federation.objects.create(id=1, name="Chess League")
    assert "Name the federation done" in front(officer)
    member("Aerden, Lotte")
    organiser("eva")
    set_list("national", name="Renamed")
    assert "Pick the rules Choose" in front(officer)
    set_list("national", rules="kbsb")
    Change.objects.all().delete()
    assert "Steps to a first list" not in front(officer)


def test_it_shows_all_that_waits(officer, games):
    send_report(draft("2024-08-01,1,Lote Aerden,2,1-0"), None, ticked=True)
    tournament("Summer open", date(2024, 8, 3), announced=True)
    tournament("Autumn open", date(2024, 9, 3), announced=True)
    Dispute.objects.create(game=games[0], name="Karel B.", email="k@example.org", text="I won")
    text = front(officer)
    assert "Next list 1 October 2024 Reports by 28 September 2024" in text
    assert "Reports that wait 1 Open doubts about who played: 1." in text
    assert "Open disputes 1 Karel B." in text
    assert "Reports overdue 1 Summer open" in text and "Autumn open" not in text
    assert "It has not run yet." in text and "correction may be pending" not in text


def test_it_shows_dates_left_to_an_officer_a_held_list_and_a_job_that_stopped(
    officer, national, members, clock
):
    RatingList.objects.update(automatic_from=date(2024, 8, 1))
    assert "Dates before 1 August 2024 are left to an officer, oldest first. Waiting: 2." in front(
        officer
    )
    RatingList.objects.update(automatic_from=APRIL)
    run_due()
    text = front(officer)
    assert "National waits for you" in text and "went well" in text
    assert "National of 1 April 2024 waits. The period has no games." in text
    clock.shift(2 * 3600)
    assert "It should run every few minutes." in front(officer)


def ours():
    registry = admin.site._registry.items()
    return [(m, each) for m, each in registry if m._meta.app_label in ("lists", "tournaments")]


def fill(national, games):
    game = games[0]
    send_report(draft("2024-08-01,1,1,2,1-0", sender=organiser("eva")), None)
    Dispute.objects.create(game=game, name="Karel", email="k@example.org", text="I won")
    Bye.objects.create(participant=game.white, score=2)
    Spelling.objects.create(player=game.white.player, name_key="lot aerden")
    national.adjustments.create(date=OCTOBER, player=game.white.player, rating=1700, reason="Why")
    past_list(national, date(2023, 7, 1), {game.white.player: 1590})
    compute_draft(national)


@pytest.mark.slow
def test_an_auditor_reads_everything_and_changes_nothing(national, games):
    fill(national, games)
    auditor, logged, refused = staff_client(AUDITOR), Change.objects.count(), 0
    assert "Accept all clean" not in front(auditor)
    for model, model_admin in ours():
        record, name = (
            model.objects.last(),
            f"admin:{model._meta.app_label}_{model._meta.model_name}",
        )
        for url in (model_admin.list_url(), url_of(record), url_of(record, "history")):
            assert auditor.get(url, follow=True).status_code == 200, url
        urls = [reverse(f"{name}_add"), url_of(record), url_of(record, "delete")]
        for method, page in model_admin._pages().items():
            if ".view_" not in page.permission:
                keys = [record.pk] * page.of_a_record + [1] * ("<int:" in page.route)
                urls.append(reverse(f"{name}_{method}", args=keys))
        for url in urls:
            assert auditor.post(url).status_code == 403, url
        refused += len(urls)
    assert "Approve and publish" not in auditor.get(url_of(national, "draft")).text
    assert "Editions checked: 3." in text_of(press(auditor, "/admin/lists/edition/verify/"))
    assert "nothing to correct" in text_of(press(auditor, f"{CORRECTIONS}check/"))
    assert refused > 60 and Change.objects.count() == logged


def test_a_secretary_gets_no_buttons_of_the_officer(games):
    text = front(staff_client(SECRETARY))
    assert "Import members" in text and "Compute a draft" not in text


@pytest.mark.slow
def test_every_page_opens_for_an_officer(officer, national, games):
    fill(national, games)
    for model, model_admin in ours():
        record = model.objects.last()
        assert officer.get(model_admin.list_url(), {"q": "aerden"}).status_code == 200
        for method, page in model_admin._pages().items():
            if page.of_a_record and page.route.count("<") == 1:
                assert officer.get(url_of(record, method), follow=True).status_code == 200


@pytest.mark.slow
def test_no_table_asks_a_query_for_each_row(officer, national, members, games):
    def queries():
        counts = {}
        for model, model_admin in ours():
            with CaptureQueriesContext(connection) as asked:
                officer.get(model_admin.list_url())
            counts[model] = len(asked)
        return counts

    fill(national, games)
    few = queries()
    for number in range(2):
        sender, player = organiser(f"more{number}"), member(f"More, {number}")
        game = play(player, 1500, event=tournament(f"{number}", organiser=sender.organiser))
        game.white.name = ""
        game.white.save()
        draft("2024-08-02,1,1,2,1-0", sender=sender)
        Dispute.objects.create(game=game, name="More", email="m@example.org", text="No")
        Bye.objects.create(participant=game.white, score=2)
        Spelling.objects.create(player=player, name_key="more")
        national.adjustments.create(date=OCTOBER, player=player, games=5, reason="Why")
    compute_draft(national)
    assert queries() == few
