import pytest
from django.contrib.auth.models import User

from ratings.accounts.first_account import first_account_link
from ratings.base.models import Federation
from ratings.lists.models import RatingList
from tests.builders import member
from tests.clients import PASSWORD
from tests.club.steps import enter, press, ranking, sheet
from tests.pages import text_of

ACCOUNT = {"username": "rita", "password1": PASSWORD, "password2": PASSWORD}
CLUB = {"name": "The Rooks", "plays": "two"}


@pytest.fixture
def founder(visitor):
    assert visitor.post(first_account_link(), ACCOUNT | {"kind": "club"}).url == "/start/"
    return visitor


def the_list():
    rating_list = RatingList.objects.select_related("category").get()
    rules = rating_list.rules.get().make()
    return rules.name, rating_list.frequency, rating_list.category.scoring, rules.classes.names


def test_a_club_without_a_file_goes_on_to_type_tonights_results(founder):
    assert founder.post("/start/", CLUB).url == "/evening/"
    assert the_list() == ("elo", "continuous", "chess", [])
    enter(founder, "Ann", "Bo")
    assert ranking() == {"Ann": 1516, "Bo": 1484}


def test_going_back_changes_the_answers_until_there_are_results(founder):
    founder.post("/start/", CLUB | {"plays": "many"})
    assert the_list() == ("multiplayer", "continuous", "placings", [])
    file = sheet("2027-01-05,Ann,Bo,1-0")
    press(founder, founder.post("/start/", CLUB | {"name": "Knights", "file": file}, follow=True))
    assert founder.post("/start/", CLUB | {"plays": "many"}).url == "/evening/"
    assert (Federation.load().name, the_list()[:3]) == ("Knights", ("elo", "continuous", "chess"))


def test_whoever_left_halfway_is_led_back(founder):
    assert [founder.get(page).url for page in ("/admin/", "/evening/")] == ["/start/"] * 2


def test_a_federation_gets_its_steps_also_on_second_thoughts(founder):
    page = text_of(founder.post("/start/federation/", follow=True))
    assert "Name the federation" in page
    assert the_list()[:2] == ("kbsb", "quarterly")
    assert founder.get("/evening/").status_code == 404


def test_a_second_press_makes_no_second_account_and_shows_the_way(visitor):
    link = first_account_link()
    assert "Who is this for?" in text_of(visitor.get(link))
    for _ in range(2):
        page = visitor.post(link, ACCOUNT | {"kind": "club"})
    assert "has been made already" in text_of(page)
    assert User.objects.count() == 1


def test_an_installation_with_records_is_never_asked(visitor):
    member("Ann Appel")
    link = first_account_link()
    assert "Who is this for?" not in text_of(visitor.get(link))
    assert visitor.post(link, ACCOUNT | {"kind": "club"}).url == "/admin/"
    assert visitor.post("/start/", CLUB).status_code == 404
    assert not Federation.load().is_club
