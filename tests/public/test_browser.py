import pytest
from axe_playwright_python.sync_playwright import Axe

pytestmark = pytest.mark.django_db(transaction=True)
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


def faults_of(page):
    violations = Axe().run(page).response["violations"]
    faults = [
        (page.url, each["id"], each["nodes"][0]["html"])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append((page.url, "wider than the screen"))
    return faults


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_player_finds_their_sheet_and_disputes_a_game(cast, live_server, browser, viewport):
    page = browser.new_page(viewport=viewport, java_script_enabled=False)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(live_server.url)
    page.get_by_role("searchbox").fill("an lefevre")
    page.keyboard.press("Enter")
    page.wait_for_url("**/players/?q=*")
    page.get_by_role("link", name="Lefèvre, An").click()
    page.get_by_role("link", name="1 Apr 2024").click()
    page.wait_for_url("**/2024-04-01/")
    game = page.get_by_role("row").filter(has_text="Maes, Bert")
    assert game.locator("td:visible").all_inner_texts() == [
        *("1800", "−100", "0.36", "1", "24", "+15.36")
    ]
    game.get_by_role("link", name="This is wrong").click()
    page.get_by_label("What is wrong?").fill("It was a draw.")
    page.get_by_label("Your name").fill("An")
    page.get_by_label("Your e-mail address").fill("an@example.org")
    page.get_by_role("button", name="Send to the rating officer").click()
    assert "Thank you" in page.get_by_role("status").inner_text()
    assert [url for url in requests if not url.startswith(f"{live_server.url}/")] == []


@pytest.mark.parametrize(
    "reader",
    [
        {"viewport": PHONE, "color_scheme": "light", "locale": "fr"},  # The longest words.
        {"viewport": DESKTOP, "color_scheme": "dark"},
    ],
    ids=["phone", "desktop"],
)
def test_pages_are_accessible_and_fit_the_screen(corrected, live_server, browser, reader):
    page = browser.new_page(**reader)
    faults = []
    for address in (
        *("/", "/players/?q=an", "/players/1/?day=2024-02-01", "/players/1/national/2024-04-01/"),
        *("/players/1/results/?against=3", "/lists/national/?sex=F", "/clubs/101/"),
        "/lists/national/calculator/?rating=1700&opponent1=1800&result1=2",
        f"/tournaments/{corrected.winter.pk}/",
        f"/games/{corrected.won.pk}/dispute/",
    ):
        assert page.goto(live_server.url + address).ok
        faults += faults_of(page)
    assert faults == []
