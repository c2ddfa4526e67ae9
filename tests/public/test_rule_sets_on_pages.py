"""What pages and files show under Glicko and the rules that go event by event."""

import shutil
import subprocess

import pytest

from ratings.base.changes import record_change
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.words import say
from tests.builders import APRIL, member, open_with, play
from tests.public.pages import text_at

pytestmark = pytest.mark.slow

SHEET = "/players/1/national/2024-04-01/"


@pytest.mark.parametrize(
    ("rules", "standing", "scores", "change"),
    [
        # K is 38.89, so 58.34, and as much again above 12 × √4.
        ("uschess", {"rating": 1500, "games": 60}, (2, 2, 2, 1), "+92.68"),
        # (4 × 1500 + 1500 + 400) ÷ 5
        ("uschess", {"rating": 1500, "games": 4}, (2,), "+80.00"),
        # The losses cost 78, but the peak has earned a floor of 1500.
        ("uschess", {"rating": 1510, "games": 60, "peak_rating": 1750}, (0,) * 4, "−10.00"),
        # 80, and a junior's bonus of 56.
        ("icu", {"rating": 1500, "games": 60}, (2, 2, 2, 2, 1), "+136"),
        ("icu", {"rating": 1500, "games": 4}, (2,), "+80"),
    ],
)
def test_a_crosstable_gives_all_that_the_event_changed(
    client, national, rules, standing, scores, change
):
    set_list("national", rules=rules, calendar="quarterly")
    ben = member("Bos, Ben", birth_year=2009)
    open_with(national, {ben: standing})
    games = [play(ben, 1500, score) for score in scores]
    publish(national, APRIL)
    assert f" {change} " in text_at(client, f"/tournaments/{games[0].tournament_id}/")


@pytest.fixture
def child(national):
    """A child of 8 who has drawn one game, which is not rated yet."""
    set_list("national", rules="glicko2-age", calendar="quarterly")
    child = member("Claes, Cas", birth_year=2016)
    open_with(national, {child: 1600})
    play(child, 1600, 1)
    return child


# In 91 days, 100² grows by 95² × 91 ÷ 365.25 and (173.7178 × 0.05)² × 91 ÷ 30, to 111.70².
# A draw at g = 0.9029 then adds 0.2038 ÷ 173.7178² to 1 ÷ 111.70², which leaves 107.27.
SHOWN = "1601 ± 107"


def test_the_live_rating_on_a_players_page_has_its_deviation(client, child):
    assert f"unofficial {SHOWN}" in text_at(client, "/players/1/")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_the_pdf_has_the_deviations(client, national, child):
    publish(national, APRIL)
    data = client.get("/lists/national/latest.pdf").getvalue()
    text = subprocess.run(["pdftotext", "-layout", "-", "-"], input=data, capture_output=True)
    assert SHOWN in " ".join(text.stdout.decode().split())


def test_a_correction_of_a_deviation_alone_is_a_difference(client, national, child):
    idle = member("Daems, Dia", birth_year=2016)
    open_with(national, {idle: 1500}, reason="One more")
    publish(national, APRIL)
    Player.objects.filter(pk=idle.pk).update(birth_year=1961)
    publish(national, APRIL, reason="An adult")
    page = text_at(client, "/lists/national/2024-04-01/difference/")
    assert "Daems, Dia 1500 ± 112 1500 ± 101" in page


def test_a_sheet_says_that_it_shows_fewer_decimals_than_it_uses(client, national, child):
    publish(national, APRIL)
    assert "more decimals than are shown" in text_at(client, SHEET)


def test_a_sheet_keeps_quiet_about_a_birth_year_that_was_taken_out(client, national, child):
    publish(national, APRIL)
    addresses = SHEET, "/players/1/", "/api/v1/players/1/sheets/national/2024-04-01/"
    assert all("youth of 1.00" in client.get(each).text for each in addresses)
    Player.objects.update(birth_year=None)
    record_change(None, Player.objects.get(member_id="1"), say("Birth year removed."))
    for each in addresses:
        text = client.get(each).text
        assert "youth" not in text
        assert "no longer on record" in text


@pytest.mark.parametrize("how", ["hidden", "erased"])
def test_no_working_or_decimals_tell_the_age_of_someone_anonymous(client, national, child, how):
    publish(national, APRIL)
    Player.objects.update(**{how: True})
    for each in (SHEET, "/players/1/live/", "/api/v1/players/1/sheets/national/2024-04-01/"):
        assert client.get(each).status_code == 404
    exported = client.get("/lists/national/latest.csv").getvalue().decode()
    assert exported.split()[-1].endswith(",107.000000,,1601.000000")
    (line,) = client.get("/api/v1/lists/national/entries/").json()["results"]
    assert line["deviation"] == 107
