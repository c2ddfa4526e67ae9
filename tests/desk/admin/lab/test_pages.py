"""Each study as an officer makes and reads it."""

import re
from datetime import date
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from ratings.accounts.groups import AUDITOR, SECRETARY
from ratings.engine.options import describe_options
from ratings.engine.registry import make_rules
from ratings.lab.models import Study
from ratings.lists.models import Edition
from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, JULY, entry, member, play
from tests.clients import staff_client
from tests.desk.steps import finish_job

pytestmark = pytest.mark.slow

LAB = "/admin/lab/study/"


def replayed(officer, national, **changes):
    options = officer.post(LAB + "replay/", {"rating_list": national.pk}, follow=True)
    values = {f"option_{info.key}": info.value for info in describe_options(make_rules("kbsb"))}
    sent = {name: value for name, value in values.items() if value is not False} | changes
    return finish_job(officer, officer.post(options.request["PATH_INFO"], sent))


def downloads(client, page):
    links = re.findall(r'href="(/admin/lab/[^"]*/csv/(\w+)/)"', page.text)
    return {name: client.get(url).getvalue().decode("utf-8-sig") for url, name in links}


def test_a_replay_shows_who_gains_and_changes_no_list(club, national, officer):
    strong, _ = club
    editions = list(Edition.objects.values_list("id", "digest"))
    page = replayed(officer, national, option_k_later=48, beside=["fide"])

    # 17.5 − 20 × 0.76 = 2.3 ahead, and 0.35 behind against the guest: 46.8 at K 24, 93.6 at 48.
    files = downloads(officer, page)
    assert files["players"].splitlines()[0] == "id,name,club,published,proposal,difference,fide"
    assert files["players"].splitlines()[1].startswith("""1,"'=Strong, Sam",Club 1,1847,1894,47,""")
    assert "K in the later games,24,48" in files["options"]
    assert "players who stand higher: 1. Lower: 1. Unchanged: 0." in page.text
    assert "style=" not in page.text.partition('id="content"')[2]
    assert list(Edition.objects.values_list("id", "digest")) == editions

    study = Study.objects.get()
    curve = officer.get(f"{LAB}{study.pk}/players/?q=strong", follow=True)
    assert "<svg" in curve.text
    figures = officer.get(f"{LAB}{study.pk}/players/{strong.pk}/?csv").getvalue().decode()
    assert "2024-01-01,1800,1800,1800\n2024-04-01,1847,1894," in figures
    assert "Nobody was found" in officer.get(f"{LAB}{study.pk}/players/?q=zzzz").text
    assert officer.get(f"{LAB}{study.pk}/csv/nothing/").status_code == 404


def test_a_study_keeps_no_name(club, national, officer):
    page = replayed(officer, national, option_k_later=48)
    club[0].name, club[0].erased = "", True
    club[0].save()
    page = officer.get(page.request["PATH_INFO"])
    assert "Erased (1)" in page.text
    assert "Strong" not in page.text + "".join(downloads(officer, page).values())


def test_health_and_moving_in(club, national, officer):
    health = finish_job(officer, officer.post(LAB + "health/", {"rating_list": national.pk}))
    assert "2024-01-01,2,1700.0,100.0" in downloads(officer, health)["drift"]

    def compare(day):
        file = SimpleUploadedFile("old.csv", b"id,rating\n1,1847\n2,1500\n")
        return officer.post(
            LAB + "moving-in/", {"rating_list": national.pk, "day": day, "file": file}
        )

    assert "has no published list of 1 May 2024" in compare("2024-05-01").text
    page = finish_job(officer, compare(APRIL))
    assert '2,"Weak, Wil",1545,1500,170,,unexplained' in downloads(officer, page)["differences"]
    assert "The old system&#x27;s list of 1 April 2024" in officer.get(LAB).text


def test_who_may_do_what(club, national, officer):
    page = replayed(officer, national).request["PATH_INFO"]
    auditor, secretary = staff_client(AUDITOR), staff_client(SECRETARY)
    table = page.replace("change/", "csv/players/")
    for url, for_auditor in [(LAB, 200), (page, 200), (table, 200), (LAB + "health/", 403)]:
        assert auditor.get(url).status_code == for_auditor
        assert secretary.get(url).status_code == 403
    assert auditor.post(page.replace("change/", "adopt/")).status_code == 403
    assert f'href="{LAB}"' in officer.get(reverse("admin:index")).text
    officer.post(page.replace("change/", "delete/"), {"post": "yes"})
    assert not Study.objects.exists()


@pytest.fixture
def unrated(national):
    """Four who play each other four times, where the earlier always wins, and a pair apart."""
    players = [member(f"Player {letter}") for letter in "ABCDEF"]
    for white, black in [*combinations(players[:4], 2)] * 4:
        play(white, black)
    play(players[4], players[5])
    return players


def fit(officer, national, **choices):
    usual = {"day": APRIL, "mean": 1600, "fewest_games": 5, "established": "on"}
    return officer.post(LAB + "fit/", {"rating_list": national.pk} | usual | choices)


def test_fitted_ratings_open_the_list_and_their_games_are_not_rated_again(
    unrated, national, officer
):
    page = finish_job(officer, fit(officer, national))
    assert "2 groups that never met" in page.text
    assert "who start as newcomers: 2." in page.text
    assert not Edition.objects.exists()

    for _ in range(2):
        assert officer.post(f"{LAB}{Study.objects.get().pk}/adopt/").status_code == 302
    assert Edition.objects.get().is_opening
    assert 'href="/lists/national/2024-04-01/"' in officer.get(page.request["PATH_INFO"]).text
    a, b, c, d, e, _ = [entry(national, APRIL, player).rating for player in unrated]
    assert 2400 > a > b > c > d
    assert (a + d, b + c, e) == (3200, 3200, None)

    play(unrated[1], unrated[2], day=date(2024, 5, 1))
    national.refresh_from_db()
    publish(national, JULY)
    july = [entry(national, JULY, player) for player in unrated]
    assert [each.period_games for each in july] == [0, 1, 1, 0, 0, 0]
    assert (july[0].rating, july[0].games) == (a, 20)
    assert "has been published already" in fit(officer, national).text


def test_known_players_anchor_the_fit(unrated, national, officer):
    assert "Line 2: No player has the id 77." in fit(officer, national, known="1 1900\n77 1").text
    assert "Line 1: Write an id and a rating" in fit(officer, national, known="1900").text
    page = finish_job(officer, fit(officer, national, known="\n2; 2000\n"))
    assert "2,Player B,2000,0,12,0.67,1" in downloads(officer, page)["ratings"]


def test_a_fit_that_is_out_of_date_is_not_published(unrated, national, officer):
    finish_job(officer, fit(officer, national))
    play(unrated[0], unrated[5])
    assert "The games have changed" in officer.post(f"{LAB}{Study.objects.get().pk}/adopt/").text
    national.refresh_from_db()
    assert (national.games_from, Edition.objects.count()) == (None, 0)


def test_too_few_games_to_fit_give_a_message(national, officer):
    play(member("One"), member("Two"))
    assert "It takes 20 accepted games" in finish_job(officer, fit(officer, national)).text
