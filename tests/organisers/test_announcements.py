import re

import pytest

from ratings.tournaments.models import Tournament
from ratings.tournaments.voiding import void_tournament
from tests.organisers.pages import sent, text_of

pytestmark = pytest.mark.usefixtures("players")

SPRING = {
    **{"name": "Spring cup", "start": "2024-02-01", "end": "2024-02-10", "category": "standard"},
    **{"place": "Gent", "arbiter": "R. Maes"},
}


def announce(client, **changes):
    return text_of(client.post("/reports/announce/", SPRING | changes, follow=True))


def address(action=""):
    return f"/reports/announce/{Tournament.objects.earliest('pk').pk}/{action}"


def opened(client):
    """The edit form's fields, as a browser would send them unchanged."""
    page = client.get(address()).text
    initial = re.findall(r'name="initial-(\w+)"(?: value="([^"]*)")?', page)
    return {key: value for name, value in initial for key in (name, f"initial-{name}")}


def post(client, path, fields=None):
    return text_of(client.post(path, fields, follow=True))


def test_a_tournament_that_was_called_off_is_announced_again(owner, visitor):
    announce(owner)
    assert "Spring cup" not in post(owner, address("call-off/"))
    assert "Spring cup results are due" in announce(owner)
    assert Tournament.objects.get().announced
    assert "Spring cup" in text_of(visitor.get("/tournaments/"))


@pytest.mark.parametrize("who", ["owner", "clubmate"])
def test_announcing_again_mends_the_place(request, owner, who):
    announce(owner)
    announce(request.getfixturevalue(who), name="Spring Cup", place="Brugge", arbiter="")
    stored = Tournament.objects.values_list("name", "place", "arbiter").get()
    assert stored == ("Spring Cup", "Brugge", "R. Maes")


def test_another_clubs_tournament_of_that_name_is_its_own(owner, outsider):
    announce(owner), announce(outsider, place="Brugge")
    assert sorted(Tournament.objects.values_list("place", flat=True)) == ["Brugge", "Gent"]


def test_two_clubmates_edit_an_announcement_from_forms_opened_together(owner, clubmate, outsider):
    announce(owner)
    assert f'href="{address()}"' in owner.get("/reports/").text
    first, second = opened(owner) | {"end": "2024-02-11"}, opened(clubmate) | {"arbiter": ""}
    assert "has been changed" in post(owner, address(), first)
    assert "already had these details" in post(owner, address(), first)
    assert "has been changed" in post(clubmate, address(), second)
    tournament = Tournament.objects.get()
    assert (str(tournament.end), tournament.arbiter) == ("2024-02-11", "")
    assert outsider.post(address(), first).status_code == 404


def test_an_edit_that_makes_no_sense_is_refused(owner):
    announce(owner), announce(owner, name="Winter cup")
    form = opened(owner)
    assert "before the first" in post(owner, address(), form | {"end": "2024-01-01"})
    assert "has this name" in post(owner, address(), form | {"name": "Winter cup"})
    post(owner, address("call-off/"))
    assert "has been called off" in post(owner, address(), form | {"place": "Brugge"})


def test_calling_off_asks_first_and_bears_a_double_tap(owner):
    announce(owner)
    assert "Call this tournament off?" in text_of(owner.get(address("call-off/")))
    assert Tournament.objects.get().announced
    assert "has been taken down" in post(owner, address("call-off/"))
    assert "no longer announced" in post(owner, address("call-off/"))


@pytest.mark.parametrize(
    ("since", "cause"), [("results", "have been sent"), ("void", "Never held")]
)
def test_an_announcement_that_is_no_longer_awaited_does_not_change(owner, since, cause):
    announce(owner)
    form, tournament = opened(owner) | {"place": "Brugge"}, Tournament.objects.get()
    if since == "void":
        void_tournament(tournament, "Never held", None)
    else:
        sent(owner, b"white,black,result\n11,12,1-0\n", path=f"/upload/?tournament={tournament.pk}")
    before = Tournament.objects.values().get()
    assert cause in post(owner, address(), form)
    assert cause in post(owner, address("call-off/"))
    assert cause in announce(owner, place="Brugge")
    assert Tournament.objects.values().get() == before
