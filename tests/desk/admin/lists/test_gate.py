from datetime import date

from django.utils import timezone

from ratings.desk.kit.pages import url_of
from ratings.lists.deadlines import deadline_of
from ratings.lists.in_force import latest_edition, official_edition
from ratings.lists.models import Edition, RatingList
from ratings.reports.sending import send_report
from ratings.tournaments.amending import correct_result
from tests.builders import APRIL, JULY, OCTOBER, member, open_with, play
from tests.desk.steps import approve, compute, press
from tests.pages import text_of
from tests.reports.sending import draft

AUGUST = date(2024, 8, 3)


def test_the_draft_shows_what_an_officer_checks(officer, national):
    high, low, other, new = (member(name) for name in ("High", "Low", "Other", "New"))
    open_with(national, {high: 1795, low: 1150, other: 1795}, day=APRIL)
    day = date(2024, 5, 4)
    play(high, other, day=day), play(low, 1150, score=0, day=day)
    for score in [2, 0] * 5:
        play(new, 1500, score=score, day=day)
    text = text_of(compute(officer, national))
    assert "Members 4 4 0 With a rating 3 4 +1" in text
    assert "Biggest gains Player New Change Games High (1) 1807 +12 1" in text
    assert "Biggest losses Player New Change Games Other (3) 1783 −12 1" in text
    assert "Raised to the floor (1) Player Old New Change Games Class Low (2) 1150 1150" in text
    assert "First ratings (1) Player Old New Change Games Class New (4) – 1500" in text
    assert "Class changes (1) Player Old New Change Games Class High (1) 1795 1807" in text
    edition = Edition.objects.get(published_at=None)
    assert "High (1)" in officer.get(f"/admin/lists/edition/{edition.pk}/players/classes/").text
    whole = text_of(officer.get("/admin/lists/entry/", {"edition": edition.pk}))
    assert whole.index("High (1)") < whole.index("Other (3)") < whole.index("4 in all")
    assert "Old rating 1795" in text_of(officer.get(url_of(edition.entries.get(player=high))))


def test_an_early_list_says_when_it_is_official_and_is_published_once(officer, national, games):
    send_report(draft("2024-08-01,1,1,2,1-0"), None)
    page = compute(officer, national)
    text = text_of(page)
    assert "The period has no games." in text and "Reports that still wait (1)" in text
    assert "Reports may still come in until the end of 28 September 2024." in text
    assert "becomes official on 1 October 2024" in text
    for _ in range(2):
        assert "It becomes official on 1 October 2024." in text_of(approve(officer, national, page))
    assert (latest_edition(national).rating_date.date, latest_edition(national).number) == (
        OCTOBER,
        1,
    )
    assert official_edition(national).rating_date.date == JULY
    assert "too far ahead" in text_of(compute(officer, national))


def test_only_the_draft_that_was_seen_is_approved(officer, national, members, games):
    game = play(*members[2:], day=AUGUST)
    page = compute(officer, national)
    correct_result(game, 0, 2, None)
    assert "Records have changed since." in text_of(officer.get(url_of(national, "draft")))
    assert "Compute it again" in text_of(approve(officer, national, page))
    compute(officer, national)
    assert "Compute it again" in text_of(approve(officer, national, page))
    assert latest_edition(national).rating_date.date == JULY


def test_a_deadline_moves_only_while_its_date_is_unpublished(officer, national, games):
    url = url_of(national, "deadline")
    press(officer, url, day="2024-10-01", last_day="2024-10-03")
    assert timezone.localdate(deadline_of(national, OCTOBER)) == date(2024, 10, 3)
    assert (
        "Choose a day between" in press(officer, url, day="2024-10-01", last_day="2025-10-03").text
    )
    assert "choice has gone" in press(officer, url, day="2024-07-01", last_day="2024-07-03").text


def test_a_list_is_made_edited_and_deleted(officer, national):
    add = "/admin/lists/ratinglist/add/"
    press(officer, add, name="Club blitz", rules="fide", category="Blitz")
    blitz = RatingList.objects.get(slug="club-blitz")
    assert (blitz.category_id, blitz.frequency) == ("blitz", "monthly")
    assert "no other list has" in press(officer, add, name="National", rules="fide").text
    assert national.rules_on(JULY).name == "kbsb"
    compute(officer, blitz)
    press(officer, url_of(blitz, "remove"))
    assert list(RatingList.objects.all()) == [national]


def test_a_published_list_keeps_its_category_and_a_draft_follows_its_deadline(
    officer, national, games
):
    compute(officer, national)
    settings = {"frequency": "quarterly", "month": 7, "automatic_from": "2024-01-01"}
    press(officer, url_of(national), name="Main", category="blitz", deadline_days=10, **settings)
    national.refresh_from_db()
    assert (national.name, national.category_id) == ("Main", "standard")
    assert timezone.localdate(deadline_of(national, OCTOBER)) == date(2024, 9, 21)
    assert "cannot be deleted" in press(officer, url_of(national, "remove")).text
