import pytest

from ratings.lists.publish.publishing import publish
from tests.builders import JULY, hide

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
