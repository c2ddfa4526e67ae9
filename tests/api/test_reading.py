import re

import pytest

from ratings.tournaments.models import Game
from tests.builders import hide, member, play


def get(client, address):
    response = client.get(f"/api/v1/{address}")
    assert response.status_code == 200, address
    return response.json()


def every_route(cast):
    return [
        *("", "openapi.json", "lists/", "lists/national/", "lists/national/editions/"),
        *("lists/national/entries/", "lists/national/entries/?club=101&sex=M"),
        *("players/", "players/?q=maes", "players/1/", "players/1/history/national/"),
        *("players/1/sheets/national/2024-04-01/", "players/1/sheets/national/live/"),
        *("clubs/", "clubs/101/", "clubs/101/members/national/", "tournaments/"),
        *(f"tournaments/{cast.winter.pk}/", f"tournaments/{cast.winter.pk}/games/"),
    ]


def test_entries_come_in_list_order_and_can_be_filtered(client, cast):
    found = get(client, "lists/national/entries/")
    assert (found["date"], found["edition"], found["next"]) == ("2024-04-01", 1, None)
    rows = [
        (row["rank"], row["player"]["id"], row["rating"], row["class"]) for row in found["results"]
    ]
    assert rows[:3] == [(1, "4", 2202, "Expert"), (2, "2", 1785, "B"), (3, "1", 1712, "C")]
    found = get(client, "lists/national/entries/?class=C&date=2024-01-01")
    assert [row["rating"] for row in found["results"]] == [1700, 1650]


def test_a_sheet_gives_the_working(client, cast):
    sheet = get(client, "players/1/sheets/national/2024-04-01/")
    assert (sheet["old_rating"], sheet["new_rating"]) == (1700, 1712)
    games = [(game["expected"], game["score"], game["change"]) for game in sheet["games"]]
    assert games == [(0.36, 1, 15.36), (0.57, 0.5, -1.68), (0.08, 0, -1.92), (None, 1, None)]
    assert any("1712" in step["text"] for step in sheet["steps"])
    assert get(client, "players/1/sheets/national/live/")["new_rating"] == 1722


def test_every_route_follows_a_correction(client, corrected):
    assert get(client, "players/1/")["ratings"][0]["rating"] == 1688
    assert get(client, "players/1/?day=2024-03-31")["ratings"][0]["rating"] == 1700
    history = get(client, "players/1/history/national/")["results"]
    assert [(each["edition"], each["rating"]) for each in history] == [(2, 1688), (1, 1700)]
    assert get(client, "clubs/101/members/national/")["results"][1]["rating"] == 1688
    assert get(client, "players/1/sheets/national/2024-04-01/?edition=1")["new_rating"] == 1712
    editions = get(client, "lists/national/editions/")["results"]
    assert [(each["edition"], each["current"]) for each in editions[:2]] == [(2, True), (1, False)]


def test_a_tournament_says_which_list_it_counts_for(client, cast):
    found = get(client, f"tournaments/{cast.spring.pk}/")
    assert found["state"] == "accepted"
    assert found["lists"] == [
        {
            "list": "national",
            "rated_on": [],
            "past_on": [],
            "due_on": ["2024-07-01"],
            "before_opening": 0,
        }
    ]


def test_paging_neither_skips_nor_repeats(client, db):
    for number in range(101):
        member("Peeters, Jan", str(number))
    first = get(client, "players/")
    second = client.get(first["next"]).json()
    assert len({each["id"] for each in first["results"] + second["results"]}) == 101
    assert second["next"] is None


def test_a_hidden_player_is_in_no_answer(client, cast):
    assert sum("Maes" in client.get(f"/api/v1/{each}").text for each in every_route(cast)) == 7
    hide(cast.bert)
    for address in every_route(cast):
        text = str(get(client, address))
        # As a whole word, since a digest may hold the same four digits.
        assert not re.search(r"Maes|20098765|\b1960\b", text), address
    assert client.get("/api/v1/players/2/").status_code == 404


def test_each_route_makes_few_queries(client, cast, django_assert_max_num_queries):
    for address in every_route(cast):
        with django_assert_max_num_queries(30 if "live" in address else 18):
            get(client, address)


def test_club_sites_can_read_and_revalidate(client, request, cast):
    address = "/api/v1/lists/national/entries/"
    first = client.get(address)
    assert first["Access-Control-Allow-Origin"] == "*"
    assert client.options(address)["Access-Control-Allow-Headers"] == "If-None-Match"
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    request.getfixturevalue("corrected")
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 200


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("lists/national/entries/?page=0", 400),
        ("lists/national/entries/?page=2", 404),
        ("lists/national/entries/?sex=x", 400),
        ("lists/national/entries/?date=yesterday", 400),
        ("lists/nowhere/", 404),
        ("players/?q=%00", 400),
        (f"players/{'9' * 30}/", 404),
        (f"tournaments/{'9' * 30}/", 404),
        ("players/1/sheets/national/2024-07-01/", 404),
    ],
)
def test_a_bad_request_gets_a_polite_answer(client, cast, address, status):
    response = client.get(f"/api/v1/{address}")
    assert (response.status_code, list(response.json())) == (status, ["detail"])


def test_the_docs_page_needs_no_other_host(client, db):
    page = client.get("/api/v1/docs").text
    assert "/static/ninja/swagger-ui-bundle.js" in page
    assert "https://" not in page


def test_a_double_forfeit_is_no_win_for_black(client, cast):
    game = play(cast.cas, cast.an, 0, day=cast.spring.start, event=cast.spring, played=False)
    Game.objects.filter(pk=game.pk).update(black_score=0)
    games = get(client, "players/1/sheets/national/live/")["games"]
    assert {(each["counted"], each["score"]) for each in games} == {(True, 1), (False, None)}
