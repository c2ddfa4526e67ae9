import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from ratings.base.models import Federation
from ratings.players.models import Club
from tests.builders import member, open_with
from tests.pages import text_of, words

CLUB, TOP = "/embed/clubs/101/", "/embed/lists/national/"


def rows_of(response):
    body = response.text.partition("<tbody>")[2]
    return [words(row) for row in re.findall(r"<tr>.*?</tr>", body, re.DOTALL)]


def test_a_clubs_frame_has_its_members_and_a_top_keeps_ties(national, visitor):
    ratings = {"Aa, A": 1900, "Bb, B": 1800, "Cc, C": 1800, "Dd, D": 1700}
    open_with(national, {member(name, club="101"): rating for name, rating in ratings.items()})
    member("New, N", club="101")
    member("Hidden, H", club="101", hidden=True)
    best = ["1 Aa, A 1900", "2 Bb, B 1800", "2 Cc, C 1800"]
    assert rows_of(visitor.get(CLUB)) == [*best, "4 Dd, D 1700", "New, N –"]
    assert rows_of(visitor.get(f"{CLUB}?top=2")) == rows_of(visitor.get(f"{TOP}?top=2")) == best


def test_a_lists_frame_has_ten_players_and_no_hidden_name(national, visitor):
    players = [member(f"Player, {name}", hidden=name == "A") for name in "ABCDEFGHIJK"]
    open_with(national, {player: 2000 - place for place, player in enumerate(players)})
    rows = rows_of(visitor.get(TOP))
    assert (len(rows), rows[0], rows[-1]) == (10, "1 Anonymous 2000", "10 Player, J 1991")


def test_a_top_says_that_it_leaves_out_other_federations_and_can_take_them(national, visitor):
    Federation.objects.update_or_create(pk=1, defaults={"country": "BEL"})
    open_with(national, {member("Aa, A", federation="NED"): 1900, member("Bb, B"): 1800})
    own, everyone = visitor.get(TOP), visitor.get(f"{TOP}?everyone=1")
    assert (rows_of(own), rows_of(everyone)) == (["1 Bb, B 1800"], ["1 Aa, A 1900", "2 Bb, B 1800"])
    assert "Players of BEL" in own.text and "Players of" not in everyone.text


def test_a_whole_list_has_its_unrated_members_too(cast, visitor):
    rows = rows_of(visitor.get(f"{TOP}?whole=1"))
    assert (len(rows), rows[-1]) == (5, "Smet, Els –")
    assert rows_of(visitor.get(f"{TOP}?whole=1&top=2")) == rows[:2]


def test_a_frame_says_so_before_the_first_list(national, visitor):
    assert "No list has been published yet." in text_of(visitor.get(TOP))


@pytest.mark.parametrize("address", [CLUB, TOP])
def test_a_frame_may_be_framed_sets_no_cookie_and_takes_a_language(cast, visitor, address):
    visitor.cookies["django_language"] = "nl"
    fresh = visitor.get(f"{address}?lang=fr")
    assert "1er avril 2024" in fresh.text and fresh["Content-Language"] == "fr"
    kept = visitor.get(f"{address}?lang=fr", headers={"if-none-match": fresh["ETag"]})
    assert kept.status_code == 304
    for response in (fresh, kept):
        assert "X-Frame-Options" not in response and not response.cookies
        policy = response["Content-Security-Policy"]
        assert "frame-ancestors" not in policy and "default-src 'self'" in policy
    for wrong in ("lang=xx", "top=0", "top=501"):
        assert visitor.get(f"{address}?{wrong}").status_code == 400


def test_the_pages_around_a_frame_may_not_be_framed(cast, visitor):
    for address in ("/", "/clubs/101/", "/lists/national/", "/players/1/follow/", "/embed/"):
        response = visitor.get(address)
        assert response["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in response["Content-Security-Policy"]


@pytest.fixture
def club_site():
    """Another origin, which serves what is put in its `page`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(server.page.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.django_db(transaction=True)
def test_the_copied_code_shows_the_list_on_another_site(
    cast, live_server, browser, club_site, settings
):
    settings.SITE_URL = live_server.url
    name = 'De "Pion" </textarea> & co'
    Club.objects.filter(code="101").update(name=name)
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{live_server.url}/clubs/101/")
    page.get_by_text("Show these ratings there").click()
    code = page.get_by_label("All members").input_value()
    club_site.page = f'{code}<iframe name="whole" src="{live_server.url}/clubs/101/"></iframe>'

    page.goto(f"http://127.0.0.1:{club_site.server_port}/")
    assert page.locator("iframe").first.get_attribute("title") == name
    frame, whole = page.main_frame.child_frames
    assert [row.split() for row in frame.locator("tbody tr").all_inner_texts()] == [
        ["1", "Maes,", "Bert", "1785", "−15"],
        ["2", "Lefèvre,", "An", "1712", "+12"],
    ]
    fits = "e => e.scrollWidth <= innerWidth && e.scrollHeight <= innerHeight"
    assert frame.locator("html").evaluate(fits)
    assert whole.url == "chrome-error://chromewebdata/"
    assert page.context.cookies() == []
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Lefèvre, An").click()
    opened.value.wait_for_url(f"{live_server.url}/players/1/")
