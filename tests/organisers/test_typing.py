import pytest

from ratings.tournaments.models import Category, Report
from tests.organisers.pages import at, text_of

pytestmark = pytest.mark.usefixtures("players")
EVENING = {"name": "Friday", "day": "2024-02-16", "rows": "10"}
GAME = {"r0-white": "Peeters, Jan (22)", "r0-black": "bob boon", "r0-result": "0-1"}


def type_in(client, fields, query=""):
    return client.post(f"/upload/type/{query}", EVENING | fields, follow=True)


def test_typed_games_reach_the_preview(owner, players):
    more = {"r4-white": "13", "r4-black": "A Visitor", "r4-result": "1/2-1/2"}
    found = type_in(owner, GAME | more).context["found"]
    keys = [players.young_jan.pk, players.bob.pk, players.cas.pk, None]
    assert [match.key for match in found.matches] == keys
    assert [game.white_score for game in found.event.pairings] == [0, 1]
    assert (found.report.name, str(found.report.end)) == ("Friday", "2024-02-16")


def test_a_finding_names_the_row_of_the_form(owner):
    page = type_in(owner, GAME | {"r1-white": "99999", "r1-black": "13", "r1-result": "1-0"})
    assert "Line 2: Nobody has the id 99999" in text_of(page)


def test_typed_placings(owner):
    Category.objects.create(slug="catan", name="Catan", scoring="placings")
    fields = {}
    for row, (player, place) in enumerate([("11", 2), ("12", 1), ("13", 2)]):
        fields |= {f"r{row}-game": 1, f"r{row}-player": player, f"r{row}-place": place}
    page = type_in(owner, fields, "?category=catan")
    assert page.context["report"].category_id == "catan"
    assert [row.places for row in page.context["rows"]] == [{1: 2}, {1: 1}, {1: 2}]
    rows = owner.get(at(page.context["report"], "type/")).context["typed"].rows
    assert [field.value() for field in rows[2]] == ["1", "13", "2"]


def test_draughts_is_typed_and_shown_as_two_nil(owner):
    Category.objects.create(slug="dammen", name="Dammen", scoring="draughts")
    page = type_in(owner, GAME | {"r0-result": "2-0"}, "?category=dammen")
    assert "id 22 2 2 2w" in text_of(page)


def test_more_rows_keep_what_was_typed(owner):
    typed = type_in(owner, {"r9-white": "Ann", "more": ""}).context["typed"]
    assert len(typed.rows) == 20
    assert (typed.rows[9]["white"].value(), typed.evening["name"].value()) == ("Ann", "Friday")
    assert not any(row.errors for row in typed.rows)
    assert len(type_in(owner, {"rows": "999", "more": ""}).context["typed"].rows) == 200


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Enter at least one result."),
        (GAME | {"r0-result": ""}, "This field is required."),
        (GAME | {"r0-black": GAME["r0-white"]}, "the same player"),
    ],
)
def test_a_mistake_is_shown_and_nothing_stored(owner, fields, message):
    assert message in text_of(type_in(owner, fields))
    assert not Report.objects.exists()


def test_the_club_s_members_are_offered_without_a_script(owner):
    html = owner.get("/upload/type/").content.decode()
    assert 'value="Aerts, Ann (11)"' in html
    assert "Claes" not in html


def test_a_visitor_can_neither_type_nor_search(visitor):
    assert visitor.post("/upload/type/", EVENING | GAME).url.startswith("/sign-in/")
    assert visitor.get("/upload/players/?q=aerts").url.startswith("/sign-in/")


def test_what_was_typed_is_corrected(owner, outsider):
    guest = {"r1-white": "13", "r1-black": "Novak, Eva 1850", "r1-result": "1-0F"}
    first = type_in(owner, GAME | guest).context["report"]
    assert first.event.pairings[1].black_rating == 1850
    assert outsider.get(at(first, "type/")).status_code == 404
    rows = owner.get(at(first, "type/")).context["typed"].rows
    shown = {field.html_name: field.value() for row in rows for field in row if field.value()}
    assert shown == GAME | guest
    page = owner.post(at(first, "type/"), EVENING | shown | {"r0-result": "1-0"}, follow=True)
    assert page.context["report"].event.pairings[0].white_score == 2
    assert list(owner.get("/reports/").context["page"]) == [page.context["report"]]
