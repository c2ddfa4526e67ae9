import re

import pytest

from ratings.base.models import Federation
from ratings.lists.publish.publishing import publish
from ratings.players.models import Club, Player
from tests.builders import APRIL, member, open_with, play
from tests.public.pages import markup_of, names_of, rows_of

LIST = "/lists/national/"


@pytest.fixture
def field(national):
    """Fay and Gus play for others. Bo and Cy tie, Cy has no federation, and Ed no rating."""
    Federation(id=1, country="BEL").save()
    people = {
        member("Fay", "1", "1", federation="FRA", sex="F"): 2400,
        member("Al", "2", "1", federation="BEL"): 2200,
        member("Gus", "3", "2", federation="NED"): 2000,
        member("Bo", "4", "2", federation="bel", sex="F"): 2000,
        member("Cy", "5", "1"): 2000,
        member("Di", "6", "2", federation="BEL", sex="F"): 1800,
    }
    member("Ed", "7", "2", federation="BEL")
    Club.objects.filter(code="1").update(region="Liège")
    Club.objects.filter(code="2").update(region="Namur")
    open_with(national, people)
    return list(people)


def ranks(client, query):
    return ", ".join(f"{row[1]} {row[0]}" for row in rows_of(client, f"{LIST}?{query}"))


def menu(client, name, query=""):
    found = re.search(f'name="{name}">(.*?)</select>', markup_of(client, f"{LIST}?{query}"))
    return found and re.findall(r"<option[^>]*?( selected)?>(.*?)<", found[1])[1:]


def test_a_selection_is_ranked_within_itself(client, field):
    own = "Al 1 (2), Bo 2 (3), Cy 2 (3), Di 4 (6), Ed –"
    assert ranks(client, "federation=BEL") == ranks(client, "federation=bel&sort=name") == own
    assert ranks(client, "federation=BEL&sort=rating").split(", ") == own.split(", ")[::-1]
    assert ranks(client, "federation=NED") == "Gus 1 (3)"
    assert ranks(client, "region=LIÈGE") == "Fay 1 (1), Al 2 (2), Cy 3 (3)"
    assert ranks(client, "region=Namur&federation=BEL&sex=F") == "Bo 1 (3), Di 2 (6)"
    assert ranks(client, "region=Nowhere") == ""


@pytest.mark.slow
def test_a_tie_over_two_pages_keeps_its_rank(client, national):
    ratings = [2000] * 95 + [1900] * 10 + [1800]
    ours = {member(f"Ours {n:03}", federation="BEL"): each for n, each in enumerate(ratings)}
    open_with(national, {member("Theirs", federation="FRA"): 2500} | ours)
    for sort in ("rank", "name"):
        second = rows_of(client, f"{LIST}?federation=BEL&sort={sort}&page=2")
        assert [row[0] for row in second] == ["96 (97)"] * 5 + ["106 (107)"]


def test_a_hidden_player_is_in_no_federation_or_region(client, field):
    Player.objects.filter(name__in=["Al", "Gus"]).update(hidden=True)
    assert ranks(client, "federation=BEL") == "Bo 1 (3), Cy 1 (3), Di 3 (6), Ed –"
    assert ranks(client, "region=Liège") == "Fay 1 (1), Cy 2 (3)"
    assert ranks(client, "federation=NED") == ""
    assert menu(client, "federation") == [("", "BEL"), ("", "FRA")]
    assert names_of(client, "/") == ["Bo", "Cy", "Di"]
    by_name = ranks(client, "status=established&sort=name")
    assert by_name == "Bo 3 (3), Cy 3 (3), Di 6 (6), Fay 1 (1)"


def test_the_menus_offer_only_a_real_choice(client, field):
    assert menu(client, "region", "region=namur") == [("", "Liège"), (" selected", "Namur")]
    Club.objects.update(region="")
    Player.objects.update(federation="")
    assert menu(client, "region") is menu(client, "federation") is None


def test_the_home_page_and_top_lists_count_our_own_players(client, field, national):
    fay, al, gus, _bo, _cy, di = field
    play(gus, fay)
    play(di, al)
    publish(national, APRIL)
    top = f"{LIST}2024-04-01/top/"
    assert [row[:2] for row in rows_of(client, "/")] == [
        *(["1", "Al"], ["2", "Bo"], ["2", "Cy"], ["4", "Di"])
    ]
    assert [row[0] for row in rows_of(client, "/", 1)] == ["Di"]
    assert names_of(client, top) == ["Bo", "Di"]
    assert all('href="?everyone=1"' in markup_of(client, page) for page in ("/", top))
    assert names_of(client, f"{top}?everyone=1") == ["Fay", "Bo", "Di"]
    everyone = ["Fay", "Al", "Gus", "Bo", "Cy", "Di"]
    assert names_of(client, "/?everyone=1") == everyone
    Federation.objects.update(country="")
    assert names_of(client, "/") == everyone
    assert ranks(client, "federation=BEL").count("Cy") == 0


def test_the_api_gives_both_ranks(client, field):
    def both(query):
        found = client.get(f"/api/v1/lists/national/entries/?{query}").json()["results"]
        return [(each["rank"], each["selection_rank"]) for each in found]

    assert both("federation=BEL") == [(2, 1), (3, 2), (3, 2), (6, 4), (None, None)]
    assert both("region=Namur") == [(3, 1), (3, 1), (6, 3), (None, None)]
    assert both("")[:2] == [(1, 1), (2, 2)]
    assert client.get("/api/v1/clubs/1/").json()["region"] == "Liège"
