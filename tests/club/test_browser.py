"""From an empty installation to a list that moves, on a phone and without JavaScript."""

from ratings.accounts.first_account import first_account_link
from tests.clients import PASSWORD
from tests.club.steps import drop, press, sheet
from tests.paths import FILES

PHONE = {"width": 360, "height": 740}


def test_a_club_has_its_list_in_eight_taps_and_adds_a_result(browser, live_server):
    page = browser.new_page(viewport=PHONE, has_touch=True, java_script_enabled=False)
    taps = []

    def tap(target):
        target.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        taps.append(target)
        target.tap()

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def rating_of(name):
        row = page.get_by_role("row").filter(has_text=name).inner_text()
        return next(int(word) for word in row.split() if word.isdecimal() and len(word) == 4)

    page.goto(live_server.url + first_account_link())
    tap(page.get_by_label("A club, a school or a game night"))
    page.fill("[name=username]", "rita")
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", PASSWORD)
    tap(button("Make the account"))
    page.get_by_label("Name of the club").fill("The Rooks")
    with page.expect_file_chooser() as chooser:
        tap(page.get_by_label("Drop your results here"))
    taps.append(chooser.value.set_files(FILES / "club-results.csv"))
    tap(button("Continue"))
    tap(button("Make the list"))
    page.wait_for_url("**/lists/club/")
    assert len(taps) <= 8

    public = browser.new_page(viewport=PHONE)
    public.goto(page.url)
    assert public.locator("tbody tr").count() == 28

    page.get_by_role("table").wait_for()
    before = rating_of("Ann Appel"), rating_of("Bert Berk")
    tap(page.get_by_role("link", name="Add a result"))
    tap(page.get_by_role("group", name="First player").get_by_label("Ann Appel"))
    tap(page.get_by_role("group", name="Second player").get_by_label("Bert Berk"))
    page.locator("[name=white_name]").press("Enter")
    tap(button("First wins"))
    shown = page.locator(".added .rating strong")
    shown.first.wait_for()
    gain = round(32 / (1 + 10 ** ((before[0] - before[1]) / 400)))
    after = before[0] + gain, before[1] - gain
    assert tuple(map(int, shown.all_inner_texts())) == after
    tap(page.get_by_role("link", name="See the list"))
    page.wait_for_url("**/lists/club/")
    page.get_by_role("table").wait_for()
    assert (rating_of("Ann Appel"), rating_of("Bert Berk")) == after


def test_a_sheet_of_several_days_has_each_change_beside_the_opponent(browser, live_server, staff):
    press(staff, drop(staff, sheet("2027-01-04,Ann,Bo,1-0", "2027-01-05,Ann,Bo,1-0")))
    page = browser.new_page(viewport=PHONE)
    page.goto(live_server.url + "/players/1/")
    row = page.locator("table.games tbody tr").last
    *figures, change = (cell.bounding_box()["y"] for cell in row.locator("td").all())
    assert len(figures) == 6
    assert change < min(figures) == max(figures)
