"""From an empty installation to published lists, and a correction two lists back."""

import pytest
from playwright.sync_api import expect

from ratings.accounts.first_account import make_first_account
from ratings.base.jobs import run_waiting_jobs
from ratings.players.models import Player
from tests.builders import APRIL, JULY, entry

pytestmark = pytest.mark.usefixtures("clock")

MEMBERS = "id,name,rating,games\n1,Lotte Aerden,1600,150\n2,Karel Brouwels,1600,150\n"
MEMBERS += "3,Nadia Corbeel,1600,150\n"
PASSWORD = "a long enough password"


def press(page, name):
    page.get_by_role("button", name=name).click()
    page.wait_for_load_state()
    while "/job/" in page.url or "/upload/reading/" in page.url:
        run_waiting_jobs()
        page.goto(page.url)


def follow(page, name):
    page.locator("#content").get_by_role("link", name=name).first.click()


def choose_file(page, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def sign_in(page, desk):
    page.goto(desk)
    page.locator("[name=username]").fill("officer")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    page.wait_for_url(desk)


def take_the_first_steps(page, desk):
    follow(page, "Name the federation")
    page.get_by_label("Name").fill("Chess League")
    page.get_by_role("button", name="Save", exact=True).click()
    follow(page, "Pick the rules")
    press(page, "Use these rules")
    follow(page, "Import the members")
    choose_file(page, "members.csv", MEMBERS)
    page.get_by_label("Date", exact=True).fill("2024-01-01")
    page.get_by_label("Open a list").select_option(label="National")
    press(page, "Show the preview")
    press(page, "Import and publish the list")
    page.goto(desk)
    expect(page.locator(".first-steps .tag")).to_have_count(3)


def run_a_quarter(page, desk, name, game):
    follow(page, "Upload results")
    choose_file(page, f"{name}.csv", f"date,white,black,result\n{game}\n")
    press(page, "Read the file")
    press(page, "Save and go on")
    press(page, "Send the report")
    page.goto(desk)
    follow(page, name)
    press(page, "Accept")
    press(page, "Compute a draft")
    expect(page.get_by_text("No serious findings.")).to_be_visible()
    press(page, "Approve and publish")
    expect(page.locator(".messagelist")).to_contain_text("Published National")


def test_two_quarters_and_a_correction(browser, live_server, national, clock, settings):
    settings.SESSION_COOKIE_AGE = 10**9  # The browser's clock is not turned back.
    make_first_account("officer", "officer@example.org", PASSWORD)
    page, desk = browser.new_page(), f"{live_server.url}/admin/"
    faults = []
    page.on("pageerror", faults.append)
    clock.move_to("2024-03-28 19:00 +0000")
    sign_in(page, desk)
    take_the_first_steps(page, desk)
    run_a_quarter(page, desk, "Winter", "2024-02-10,1,2,1-0")
    clock.move_to("2024-06-27 19:00 +0000")
    run_a_quarter(page, desk, "Spring", "2024-05-11,1,3,1-0")
    lotte = Player.objects.get(member_id="1")
    assert [entry(national, day, lotte).rating for day in (APRIL, JULY)] == [1612, 1624]

    clock.move_to("2024-07-10 19:00 +0000")
    follow(page, "Find a game")
    page.locator("#searchbar").fill("brouwels")
    press(page, "Search")
    follow(page, "1-0")
    follow(page, "Correct the result")
    page.get_by_label("0-1", exact=True).check()
    page.get_by_label("Reason").fill("The colours were swapped.")
    press(page, "Correct the result")
    expect(page.locator("summary")).to_contain_text(["1 April 2024", "1 July 2024"])
    page.get_by_label("Reason").fill("A result of February was reported the wrong way round.")
    press(page, "Publish the corrections")

    assert [entry(national, day, lotte).rating for day in (APRIL, JULY)] == [1588, 1600]
    assert entry(national, JULY, lotte, 1).rating == 1624
    page.goto(f"{live_server.url}/lists/national/")
    expect(page.get_by_text("reported the wrong way round")).to_be_visible()
    assert faults == []
