import re

import pytest
from django.utils import translation

from ratings.desk.kit.pages import url_of
from ratings.lists.models import RatingList
from ratings.reports.categories import category_named
from ratings.tournaments.models import Category
from ratings.words import Message, say
from tests.desk.steps import press
from tests.pages import words


@pytest.fixture(autouse=True)
def _back_to_english():
    with translation.override("en"):
        yield


def names_of(record):
    return [translation.override(code)(str)(record) for code in ("en", "nl", "fr")]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"name": "National"}, ["National", "Nationaal", "National"]),
        ({"name": "Rapid", "name_nl": "Snel"}, ["Rapid", "Snel", "Rapide"]),
        ({"name": "Bondslijst"}, ["Bondslijst"] * 3),
        ({"name": "Jeugd", "name_en": "Youth"}, ["Youth", "Jeugd", "Jeugd"]),
        ({"name": "Clubranglijst"}, ["Club ranking", "Clubranglijst", "Classement du club"]),
    ],
)
def test_each_language_has_its_own_name_or_a_built_in_one_or_the_plain_one(fields, expected):
    assert names_of(RatingList(**fields)) == names_of(Category(**fields)) == expected


def test_a_stored_message_names_the_list_in_the_language_of_whoever_reads_it():
    made = say("{list}", list=RatingList(name="Youth {0}", name_fr="Jeunes"))
    stored = Message.from_json(made.to_json())
    with translation.override("fr"):
        assert (stored.text(translation.gettext), str(stored)) == ("Jeunes", "Youth {0}")


def test_staff_give_the_names_and_the_api_keeps_the_plain_one(superuser, client, national):
    calendar = {"frequency": "quarterly", "month": 7, "deadline_days": 3}
    fields = {"name": "Main", "slug": "national", "category": "standard", "name_fr": "Générale"}
    press(superuser, url_of(national), **fields, **calendar, automatic_from="2024-01-01")
    press(superuser, url_of(national.category), name="Standard", name_fr="Cadence lente")
    listed = client.get("/api/v1/lists/national/", HTTP_ACCEPT_LANGUAGE="fr").json()
    assert listed["name"] == "Main"
    assert listed["names"] == {"en": "Main", "nl": "Main", "fr": "Générale"}
    assert category_named("cadence lente") == national.category


def test_no_page_shows_the_plain_name_to_a_reader_who_has_their_own(client, cast):
    RatingList.objects.update(name="Plainlist", name_fr="Générale")
    Category.objects.update(name="Plainkind", name_fr="Lente")
    addresses = [
        *("/lists/", "/lists/national/", "/lists/national/rules/", "/players/?q=maes"),
        *("/players/1/", "/clubs/101/", f"/tournaments/{cast.winter.pk}/", "/"),
    ]
    for address in addresses:
        page = client.get(address, HTTP_ACCEPT_LANGUAGE="fr").text
        assert "Générale" in page and "Plain" not in page, address


def test_a_french_chart_has_french_months(client, cast):
    page = client.get("/players/1/", HTTP_ACCEPT_LANGUAGE="fr").text
    labels = words(" ".join(re.findall(r"<text.*?</text>", page, re.S)))
    assert "jan. 2024" in labels and "avr. 2024" in labels
