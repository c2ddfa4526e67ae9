import re
from datetime import date

from ratings.base.models import Federation
from ratings.desk.kit.pages import url_of
from ratings.members.erasing.person import erase_person
from ratings.players.models import Club, Player
from tests.builders import member, open_with
from tests.desk.admin.members.forms import player_form

STALE = "changed after you opened the page"


def opened(client, record):
    return {
        "opened_as": re.search(r'"opened_as" value="(\w+)"', client.get(url_of(record)).text)[1]
    }


def form_of(player, **fields):
    return player_form([{"id": player.memberships.earliest("id").pk}], 1, **fields)


def test_an_older_page_does_not_show_a_hidden_player_again(admin_client):
    ann = member("Cool, Ann", "1")
    older = form_of(ann, title="WFM", **opened(admin_client, ann))
    admin_client.post(url_of(ann), form_of(ann, hidden="on", **opened(admin_client, ann)))
    assert STALE in admin_client.post(url_of(ann), older, follow=True).text
    assert list(Player.objects.values_list("hidden", "title")) == [(True, "")]


def test_an_older_page_does_not_undo_a_lapse(admin_client):
    ann = member("Cool, Ann", "1")
    older = form_of(ann, **opened(admin_client, ann))
    ann.memberships.update(end=date(2024, 6, 30))
    assert STALE in admin_client.post(url_of(ann), older, follow=True).text
    assert ann.memberships.get().end == date(2024, 6, 30)


def test_an_older_page_of_an_erased_player_says_why_it_is_refused(admin_client):
    ann = member("Cool, Ann", "1")
    older = form_of(ann, **opened(admin_client, ann))
    erase_person(ann, "Her wish")
    assert STALE in admin_client.post(url_of(ann), older, follow=True).text


def test_a_form_that_came_back_with_a_mistake_can_still_be_saved(admin_client):
    club = Club.objects.create(code="1", name="Old")
    token = opened(admin_client, club)
    page = admin_client.post(url_of(club), {"code": "", "name": "New", **token})
    assert token["opened_as"] in page.text
    admin_client.post(url_of(club), {"code": "1", "name": "New", **token})
    assert Club.objects.get().name == "New"


def test_a_form_is_the_same_each_time_it_is_opened(admin_client, admin_user, national):
    ann = member("Cool, Ann", "1", "101")
    federation = Federation(id=1)
    for record in (ann, ann.memberships.get(), national, national.category, admin_user, federation):
        assert opened(admin_client, record) == opened(admin_client, record), record


def test_rows_that_a_form_lacks_count_as_overlapping(admin_client):
    ann = member("Cool, Ann", "1", end=date(2024, 6, 30))
    ann.memberships.create(start=date(2024, 7, 1))
    assert "overlap" in admin_client.post(url_of(ann), form_of(ann)).text


def test_a_club_in_use_is_kept_and_the_page_says_what_uses_it(admin_client, national):
    open_with(national, {member("Cool, Ann", "1", "101"): 1500})
    page = admin_client.post(url_of(Club.objects.get(), "delete"), {"post": "yes"}).text
    assert "<li>Entries</li>" in page and "permission" not in page
    spare = Club.objects.create(code="2")
    admin_client.post(url_of(spare, "delete"), {"post": "yes"})
    assert [club.code for club in Club.objects.all()] == ["101"]


def test_going_back_in_a_browser_shows_the_record_as_it_stands(page_of, live_server, admin_client):
    ann = member("Cool, Ann", "1")
    page = page_of(admin_client)
    page.goto(live_server.url + url_of(ann))
    page.goto(live_server.url + url_of(ann, "history"))
    ann.memberships.update(end=date(2024, 6, 30))
    Player.objects.update(hidden=True)
    page.go_back()
    with page.expect_navigation():
        page.click("[name=_save]")
    assert (Player.objects.get().hidden, ann.memberships.get().end) == (True, date(2024, 6, 30))
