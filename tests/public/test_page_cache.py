from datetime import date

import pytest
from django.core.management import call_command

from ratings.base.changes import record_change
from ratings.base.models import Change
from ratings.lists.models import ChangeMark
from ratings.lists.publish.publishing import publish
from ratings.words import say
from tests.builders import JULY, hide, member

LIST = "/lists/national/"


@pytest.mark.parametrize("address", [LIST, "/api/v1/lists/national/entries/"])
def test_a_second_reader_costs_one_query_until_someone_is_hidden(
    client, cast, address, django_assert_num_queries
):
    first = client.get(address)
    with django_assert_num_queries(1):
        second = client.get(address)
    assert "Maes" in second.text
    assert (second.text, dict(second.headers)) == (first.text, dict(first.headers))
    hide(cast.bert)
    assert "Maes" not in client.get(address).text


def test_each_language_and_selection_is_kept_apart(client, cast):
    client.get(LIST)
    assert '<html lang="fr">' in client.get(LIST, headers={"Accept-Language": "fr"}).text
    assert "Maes" not in client.get(f"{LIST}?club=202").text


def test_a_new_edition_shows_at_once(client, cast):
    before = client.get(f"{LIST}dates/").text
    publish(cast.national, JULY)
    assert ("2024-07-01" in before, "2024-07-01" in client.get(f"{LIST}dates/").text) == (
        False,
        True,
    )


def test_who_is_signed_in_gets_a_new_page(client, officer, cast):
    client.get(LIST)
    assert (client.get(LIST).templates, officer.get(LIST).templates[0].name) == (
        [],
        "public/list.html",
    )


def test_a_change_under_an_id_that_a_restore_gave_back_is_a_new_version(client, cast):
    lost = record_change(None, cast.an, say("Withdrawn."))
    etag, key = client.get(LIST)["ETag"], lost.pk
    lost.delete()
    hide(cast.bert)
    ChangeMark.objects.all().delete()
    Change.objects.filter(pk=Change.objects.first().pk).update(id=key)
    assert "Anonymous" in client.get(LIST, headers={"If-None-Match": etag}).text


def test_a_club_that_is_all_that_an_import_adds_shows_at_once(client, cast, tmp_path):
    member("Peeters, Jo", "77", club="101", start=date(2020, 1, 1), end=date(2020, 12, 31))
    file = tmp_path / "members.csv"
    file.write_text("id;name;club;member_until\n77;Peeters, Jo;De Toren;2020-12-31\n")
    assert "De Toren" not in client.get("/api/v1/clubs/").text
    call_command("import_players", str(file))
    assert "De Toren" in client.get("/api/v1/clubs/").text


@pytest.mark.parametrize(
    ("name", "value"), [("RELEASE", "99.0.0"), ("SITE_URL", "https://moved.example.org")]
)
def test_a_browsers_copy_does_not_outlive_an_upgrade_or_a_move(client, cast, settings, name, value):
    known = {"If-None-Match": client.get(LIST)["ETag"]}
    assert client.get(LIST, headers=known).status_code == 304
    setattr(settings, name, value)
    assert client.get(LIST, headers=known).status_code == 200
