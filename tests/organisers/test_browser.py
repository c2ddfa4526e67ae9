import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ratings.tournaments.models import Game, Report
from tests.clients import PASSWORD
from tests.organisers.pages import games

pytestmark = pytest.mark.django_db(transaction=True)
ROUND_TWO = b"\nWinter open;2024-03-01;2;Claes, Cas;Dewit, Dirk;1/2-1/2"


def signed_in_page(browser, live_server, **options):
    page = browser.new_page(viewport={"width": 360, "height": 740}, **options)
    page.goto(f"{live_server.url}/upload/")
    page.get_by_label("E-mail address or user name").fill("olga@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Send results")).to_be_visible()
    return page


def read_file(page, content):
    file = {"name": "open.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Drop your file here").set_input_files(file)
    page.get_by_role("button", name="Read the file").click()


def accept_at_the_desk(desk, live_server):
    desk.goto(f"{live_server.url}/admin/")
    desk.locator("#content").get_by_role("link", name="Winter open").first.click()
    desk.get_by_role("button", name="Accept").click()
    expect(desk.locator(".messagelist")).to_contain_text("Accepted: Winter open.")


def assert_usable(page):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    found = Axe().run(page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


@pytest.mark.parametrize("scripts", [True, False])
def test_from_signing_in_to_a_corrected_version(
    browser, live_server, owner, players, officer, page_of, scripts
):
    desk = page_of(officer)
    page = signed_in_page(browser, live_server, java_script_enabled=scripts)
    check = assert_usable if scripts else lambda page: None
    check(page)
    read_file(page, games("1;Aerts, Ann;Peeters, Jan;1-0") + ROUND_TWO)

    expect(page.get_by_text("Several players have this name.")).to_be_visible()
    check(page)
    page.get_by_role("radio", name="2010").check()
    page.get_by_role("button", name="Save and go on").click()

    page.get_by_role("button", name="Send the report").click()
    assert Report.objects.get().state == "draft"
    check(page)
    page.get_by_role("checkbox", name="Games dated in the future").check()
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_role("heading", name="waiting for review")).to_be_visible()

    accept_at_the_desk(desk, live_server)
    page.get_by_role("link", name="My reports").click()
    expect(page.get_by_text("accepted")).to_be_visible()
    check(page)

    page.get_by_role("link", name="Send a new version").click()
    read_file(page, games("1;Aerts, Ann;Peeters, Jan;0-1") + ROUND_TWO)
    expect(page.get_by_text("Games corrected: 1. Removed: 0. Added: 0.")).to_be_visible()
    check(page)
    page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_role("heading", name="waiting for review")).to_be_visible()

    accept_at_the_desk(desk, live_server)
    game = Game.objects.valid().get(round=1)
    assert (game.black.player, game.black_score) == (players.young_jan, 2)
    assert Game.objects.valid().count() == 2


def test_a_dropped_file_is_read_at_once(browser, live_server, owner, players):
    page = signed_in_page(browser, live_server)
    page.wait_for_load_state()
    dropped = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "open.csv"));
            return transfer;
        }""",
        games("1;11;12;1-0").decode(),
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    expect(page.get_by_role("heading", name="Winter open")).to_be_visible()


def test_players_are_offered_while_typing(browser, live_server, owner, players):
    page = signed_in_page(browser, live_server)
    page.get_by_role("link", name="Type in results").click()
    assert_usable(page)
    page.get_by_label("White 1", exact=True).fill("dewitt")
    expect(page.locator("#players option")).to_have_count(1)
    expect(page.locator("#players option")).to_have_attribute("value", "Dewit, Dirk (14)")


def test_three_rounds_and_a_correction_sent_before_any_is_reviewed_give_six_games(
    browser, live_server, owner, players, officer, page_of
):
    ann, bob, cas, dirk = "Aerts, Ann", "Boon, Bob", "Claes, Cas", "Dewit, Dirk"
    files = [
        games(f"1;{ann};{bob};1-0", f"1;{cas};{dirk};1-0", day="2024-02-03"),
        games(f"2;{bob};{cas};1-0", f"2;{dirk};{ann};1-0", day="2024-02-10"),
        games(f"3;{ann};{cas};1-0", f"3;{bob};{dirk};1-0", day="2024-02-17"),
        games(f"1;{ann};{bob};0-1", f"1;{cas};{dirk};1-0", day="2024-02-03"),
    ]
    counts = [None, *["0. Removed: 0. Added: 2."] * 2, "1. Removed: 0. Added: 0."]
    page = signed_in_page(browser, live_server)
    for content, changes in zip(files, counts, strict=True):
        page.goto(f"{live_server.url}/upload/")
        read_file(page, content)
        if changes:
            expect(page.get_by_text(f"Games corrected: {changes}")).to_be_visible()
        page.get_by_role("button", name="Send the report").click()
        expect(page.get_by_role("heading", name="waiting for review")).to_be_visible()
    assert_usable(page)

    desk = page_of(officer)
    for _ in range(3):  # The correction has replaced the first round's report.
        accept_at_the_desk(desk, live_server)
    assert not Report.objects.filter(state="waiting").exists()
    stored = Game.objects.valid().order_by("round", "sequence")
    assert [game.white_score for game in stored] == [0, 2, 2, 2, 2, 2]
    assert len({game.tournament_id for game in stored}) == 1


def test_naming_the_columns_once(browser, live_server, owner, players):
    page = signed_in_page(browser, live_server)
    read_file(page, b"2024-02-05,Bob Boon,Ann Aerts,1\n2024-02-05,Dirk Dewit,Cas Claes,.5\n")
    for number, role in enumerate(("Date", "Black", "White", "Result"), 1):
        page.get_by_label(f"Column {number}").select_option(label=role)
    page.get_by_role("button", name="Show with these choices").click()
    expect(page.get_by_role("row", name="5 Feb 2024 Ann Aerts Bob Boon 1-0")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Go on").click()
    page.locator("[name=name]").fill("Ladder")
    page.locator("[name=name]").press("Enter")
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_text("Sent.")).to_be_visible()

    page.goto(f"{live_server.url}/upload/")
    read_file(page, b"2024-02-12,Cas Claes,Bob Boon,0\n2024-02-12,Ann Aerts,Dirk Dewit,1\n")
    page.get_by_role("link", name="Preview").click()
    expect(page.get_by_text("as you named them for an earlier file")).to_be_visible()
    assert_usable(page)
    assert Report.objects.latest("pk").event.entrants[0].name == "Bob Boon"
