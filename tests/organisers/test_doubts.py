import pytest

from ratings.players.models import Player
from tests.builders import member
from tests.organisers.pages import DOUBTFUL, at, draft, games, sent, text_of, upload

pytestmark = [pytest.mark.usefixtures("players"), pytest.mark.slow]


def answer(client, report, query="", **fields):
    fields = {name.replace("_", "-"): value for name, value in fields.items()}
    response = client.post(at(report, f"players/{query}"), fields)
    report.refresh_from_db()
    return response


def test_namesakes_stand_side_by_side(owner):
    page = text_of(upload(owner, DOUBTFUL))
    assert "Several players have this name." in page
    assert "Id 21 Born 1950 Rating 1800 Club Club 101" in page
    assert "Id 22 Born 2010 Rating 1800 Club Club 202" in page


@pytest.mark.parametrize("choice", ["guest", "new"])
def test_a_guest_or_a_new_player(owner, choice):
    report = draft(owner, DOUBTFUL)
    assert answer(owner, report, who_1=choice).url == at(report)
    assert report.choices == {"1": choice}


def test_this_member_and_taking_it_back(owner, players):
    report = draft(owner, DOUBTFUL)
    answer(owner, report, who_1=players.young_jan.pk)
    assert "Peeters, Jan id 22" in text_of(owner.get(at(report)))
    answer(owner, report, who_1="open", was_1=players.young_jan.pk)
    assert report.choices == {}


def test_another_member_is_found_without_a_script(owner, players):
    report = draft(owner, DOUBTFUL)
    page = answer(owner, report, who_1="open", was_1="open", find_1="dirk dewitt")
    assert "Dewit, Dirk similar name Id 14 Born 1961" in text_of(page)
    assert report.choices == {}
    assert "Nobody was found" in text_of(answer(owner, report, find_1="Zzyzx"))


def test_another_member_picked_from_the_offers(owner, players):
    report = draft(owner, DOUBTFUL)
    (offer,) = owner.get("/upload/players/?q=dewit&in=standard").json()["players"]
    assert offer == {"value": "Dewit, Dirk (14)", "about": "Club 202 · 1961 · 1800"}
    answer(owner, report, who_1="other", find_1=offer["value"])
    assert report.choices == {"1": players.dirk.pk}


def test_looking_at_a_link_does_not_settle_it(owner, players):
    report = draft(owner, DOUBTFUL)
    assert "Aerts, Ann Id 11" in text_of(owner.get(at(report, "players/?player=1")))
    answer(owner, report, "?player=1", who_0=players.ann.pk, was_0=players.ann.pk)
    assert report.choices == {}


@pytest.mark.parametrize(
    "fields", [{"who_1": "9999999999"}, {"who_1": "x"}, {"who_77": "guest"}, {"find_77": "\0"}]
)
def test_an_impossible_answer_changes_nothing(owner, fields):
    report = draft(owner, DOUBTFUL)
    assert answer(owner, report, **fields).status_code == 200
    assert report.choices == {}


def test_many_doubts_come_in_pages_that_skip_nobody(owner):
    names = [f"{a}{b}{a}{b}{a}{b}man, Jo" for a in "bcdfghjklm" for b in "aeiou"]
    for name in names * 2:
        member(name, f"9{Player.objects.count()}")
    page = upload(owner, games(*(f"{n};{name};11;1-0" for n, name in enumerate(names, 1))))
    report, first = page.context["report"], page.context["questions"]
    guests = {f"who_{each.match.entrant}": "guest" for each in first[:30]}
    second = owner.get(answer(owner, report, next=page.context["next"], **guests).url)
    assert [each.label for each in [*first, *second.context["questions"]]] == names
    assert second.context["counts"]["doubts"] == 20


def test_staff_settle_what_was_left_open(owner, officer, players):
    report = sent(owner, DOUBTFUL)
    answer(officer, report, who_1=players.jan.pk)
    assert report.choices == {"1": players.jan.pk}


def test_only_staff_see_the_name_of_a_hidden_member(owner, officer, players):
    Player.objects.filter(pk=players.dirk.pk).update(hidden=True)
    table = b"tournament,date,white,white_id,black,result\nCup,2024-02-10,Someone Else,14,11,1-0"
    report = sent(owner, table)
    assert "Dewit" in text_of(officer.get(at(report, "players/")))
    pages = [owner.get(at(report, "players/")), answer(owner, report, find_0="14")]
    answer(owner, report, who_0=players.dirk.pk)
    pages += [owner.get(at(report, step)) for step in ("", "findings/", "players/?show=settled")]
    pages += [owner.get(f"/upload/players/?q={text}") for text in ("dirk", "14")]
    for page in pages:
        assert "Dewit" not in text_of(page)
        assert "1961" not in text_of(page)


THREE_DOUBTS = games("1;Aerst, Ann;Peeters, Jan;1-0", "1;Claes, Kas;Zwijsen, Visitor;1-0")


def seen_on(client, report, query=""):
    return client.get(at(report, f"players/{query}")).context["seen"]


@pytest.mark.parametrize("choice", ["guest", "new"])
def test_all_that_are_left_are_settled_at_once_beside_the_answers(owner, players, choice):
    report = draft(owner, THREE_DOUBTS)
    answer(owner, report, rest=choice, seen=seen_on(owner, report), who_0=players.ann.pk)
    assert report.choices == {"0": players.ann.pk, "1": choice, "2": choice}


def test_a_second_click_changes_nothing_and_says_so(owner):
    report = draft(owner, THREE_DOUBTS)
    seen = seen_on(owner, report)
    answer(owner, report, rest="guest", seen=seen)
    page = owner.get(answer(owner, report, rest="new", seen=seen).url)
    assert set(report.choices.values()) == {"guest"}
    assert "Nobody was left" in text_of(page)


def test_a_stale_page_settles_nobody(owner):
    report = draft(owner, THREE_DOUBTS)
    seen = seen_on(owner, report)
    member("Zwijssen, Visitor")
    page = owner.get(answer(owner, report, rest="guest", seen=seen).url)
    assert report.choices == {}
    assert "have changed since you saw them" in text_of(page)


def test_all_guests_become_new_members_at_once(owner):
    report = draft(owner, THREE_DOUBTS)
    answer(owner, report, "?show=guests", rest="new", seen=seen_on(owner, report, "?show=guests"))
    assert report.choices == {"3": "new"}
