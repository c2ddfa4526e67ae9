from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.base.jobs import run_waiting_jobs
from ratings.desk.kit import url_of
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.lists.adjusting import adjust
from ratings.lists.models import Adjustment
from ratings.lists.publishing import publish
from ratings.words import Refusal
from tests.builders import JULY, OCTOBER, OPENING, entry, member
from tests.desk.officer.steps import press, publish_corrections, text_of

ADD, FILE = "/admin/lists/adjustment/add/", "/admin/lists/adjustment/file/"


def fields(player, day=OCTOBER, **given):
    usual = {"period": f"national/{day}", "player": player.pk, "moment": "after", "reason": "Why"}
    return usual | given


def send(officer, *rows):
    text = "\n".join(["id;rating;class;reason", *rows])
    file = SimpleUploadedFile("adjustments.csv", text.encode())
    return text_of(press(officer, FILE, period="national/2024-10-01", file=file))


def test_one_adjustment_however_often_it_is_pressed(officer, national, members, games):
    for _ in range(2):
        press(officer, ADD, **fields(members[3], rating=1900, rating_class="expert"))
    publish(national, OCTOBER)
    line = entry(national, OCTOBER, members[3])
    assert (Adjustment.objects.count(), line.rating, line.rating_class) == (1, 1900, "Expert")


def test_a_second_adjustment_of_one_player_is_pointed_out(officer, members, games):
    pages = [press(officer, ADD, **fields(members[3], rating=rating)) for rating in (185, 1850)]
    assert ["has another adjustment" in text_of(page) for page in pages] == [False, True]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "Give a rating, a game count or a class."),
        ({"rating": 17000}, "less than or equal to"),
        ({"games": 10**12}, "less than or equal to"),
        ({"rating_class": "Z"}, "There is no class “Z”. Choose from: Expert, A"),
        ({"rating": 1500, "period": "national/2024-01-01"}, "valid choice"),
    ],
)
def test_a_mistake_is_named(officer, members, given, message):
    assert message in text_of(press(officer, ADD, **fields(members[0], **given)))
    assert not Adjustment.objects.exists()


@pytest.mark.parametrize(
    ("day", "message"), [(OPENING, "rates no period"), (date(2024, 11, 1), "not a rating date")]
)
def test_only_a_rating_date_after_the_opening_takes_one(national, members, day, message):
    with pytest.raises(Refusal, match=message):
        adjust(national, day, AdjustmentRow("1", 1500, None, "", "Why", "after", 0), None)


def test_a_used_adjustment_is_withdrawn_and_replaced(officer, national, members, games):
    ward = members[3]
    publish_corrections(officer, press(officer, ADD, **fields(ward, JULY, rating=1700)))
    old = Adjustment.objects.get()
    assert officer.post(url_of(old), {"rating": 1}).status_code == 403
    assert officer.post(url_of(old, "delete"), {"post": "yes"}).status_code == 403
    page = press(officer, url_of(old, "replace"), **fields(ward, JULY, rating=1750, reason="Typo"))
    publish_corrections(officer, page)
    assert "Reason: Why" in text_of(officer.get(url_of(entry(national, JULY, ward, 2))))
    publish_corrections(officer, press(officer, url_of(Adjustment.objects.last(), "withdraw")))
    assert [entry(national, JULY, ward, n).rating for n in (2, 3, 4)] == [1700, 1750, 1600]


def test_a_file_goes_in_whole_or_not_at_all_and_once(officer, games):
    member("Later, Finn", "9", start=date(2024, 11, 1))
    assert "Line 3: No player has the id 77." in send(officer, "1;1700;;Why", "77;1700;;Why")
    assert "Line 3: Player 9 has not joined by" in send(officer, "1;1700;;Why", "9;1700;;Why")
    assert "id 77. Line 3: No player has the id 78." in send(
        officer, "77;1700;;Why", "78;1700;;Why"
    )
    assert not Adjustment.objects.exists()
    assert "Adjustments made: 2. There already: 0." in send(officer, "1;1700;;Why", "2;;a;Why")
    assert "Adjustments made: 0. There already: 2." in send(officer, "1;1700;;Why", "2;;a;Why")


def test_a_refused_file_leads_back_to_its_form(officer, games):
    file = SimpleUploadedFile("adjustments.csv", b"id;rating;reason\n77;1700;Why")
    job = officer.post(FILE, {"period": "national/2024-10-01", "file": file}).url
    waiting = officer.get(job, headers={"Referer": f"http://testserver{FILE}"})
    run_waiting_jobs()
    refreshed = officer.get(job + waiting["Refresh"].partition("url=")[2])
    assert f'<a href="{FILE}">Go back and try again</a>' in refreshed.text
    assert "try again" not in officer.get(job, {"from": "https://example.org/admin/"}).text
