from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.base.jobs import run_waiting_jobs
from ratings.desk.kit.pages import url_of
from ratings.engine.registry import make_rules
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.models import Adjustment
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.adjusting import adjust
from ratings.lists.settings.rule_change import change_rules
from ratings.lists.settings.setup import set_list
from ratings.members.merging import merge_players
from ratings.words import Refusal
from tests.builders import JULY, OCTOBER, OPENING, entry, member
from tests.desk.steps import hidden, path_of, press, publish_corrections
from tests.pages import text_of

pytestmark = pytest.mark.slow

ADD, FILE = "/admin/lists/adjustment/add/", "/admin/lists/adjustment/file/"


def fields(player, day=OCTOBER, **given):
    usual = {"period": f"national/{day}", "player": player.pk, "moment": "after", "reason": "Why"}
    return usual | given


def upload(officer, *rows):
    text = "\n".join(["id;rating;class;reason", *rows])
    file = SimpleUploadedFile("adjustments.csv", text.encode())
    return press(officer, FILE, period="national/2024-10-01", file=file)


def send(officer, *rows):
    return text_of(upload(officer, *rows))


def test_one_adjustment_however_often_it_is_pressed(officer, national, members, games):
    for _ in range(2):
        press(officer, ADD, **fields(members[3], rating=1900, rating_class="expert"))
    publish(national, OCTOBER)
    line = entry(national, OCTOBER, members[3])
    assert (Adjustment.objects.count(), line.rating, line.rating_class) == (1, 1900, "Expert")


def test_a_second_adjustment_of_one_player_is_pointed_out(officer, members, games):
    pages = [press(officer, ADD, **fields(members[3], rating=rating)) for rating in (1580, 1850)]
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


def test_a_rating_of_17_is_stored_only_once_it_is_confirmed(officer, members, games):
    page = press(officer, ADD, **fields(members[3], rating=17))
    assert "Player 4 would go from 1600 to 17. Is that meant?" in text_of(page)
    tick = hidden(page, "meant")
    assert "from 1600 to 170." in text_of(
        press(officer, ADD, **fields(members[3], rating=170, **tick))
    )
    assert not Adjustment.objects.exists()
    press(officer, ADD, **fields(members[3], rating=17, **tick))
    assert Adjustment.objects.get().rating == 17


@pytest.mark.parametrize(
    ("member_id", "rating", "question"),
    [
        ("4", 2000, ""),
        ("4", 2001, "would go from 1600 to 2001"),
        ("4", 0, ""),
        ("4", 1399, "the rules withdraw a rating under 1400"),
        ("9", 2024, ""),  # July's list runs from 1588 to 1624.
        ("9", 185, "would get 185, far from the usual ratings"),
    ],
)
def test_which_ratings_are_asked_about(officer, games, member_id, rating, question):
    member("New, Finn", "9")
    set_list("national", rules="fide")
    assert question in send(officer, f"{member_id};{rating};;Why")
    assert Adjustment.objects.exists() == (not question)


def test_a_file_with_unlikely_ratings_waits_for_a_yes(officer, games):
    rows = ("1;1700;;Why", "3;17;;Why", "4;2600;;Why")
    page = upload(officer, *rows)
    assert "to 17. Line 4: Player 4 would go from 1600 to 2600." in text_of(page)
    assert not Adjustment.objects.exists()
    assert "Adjustments made: 3." in text_of(press(officer, path_of(page)))
    assert "Adjustments made: 0. There already: 3." in send(officer, *rows)


def test_four_bad_rows_are_all_named(officer, games):
    text = send(officer, "1;17000;;Why", "77;1700;;Why", "2;1700;;Why", "3;1700;;", "4;;Z;Why")
    assert [f"Line {line}:" in text for line in range(2, 7)] == [True, True, False, True, True]
    assert not Adjustment.objects.exists()


def test_two_ids_of_one_person_are_one_row_too_many(officer, members, games):
    merge_players(members[3], member("Dumoulin, W.", "9"), "One person")
    assert "Line 3: Player 9 is also adjusted on line 2." in send(
        officer, "4;1700;;Why", "9;1750;;Why"
    )


def test_an_adjustment_is_replaced_once(officer, members, games):
    press(officer, ADD, **fields(members[3], rating=1700))
    old = Adjustment.objects.get()
    pages = [
        text_of(press(officer, url_of(old, "replace"), **fields(members[3], rating=rating)))
        for rating in (1750, 1750, 1800)
    ]
    assert ["already been withdrawn or replaced" in page for page in pages] == [False, False, True]
    assert "Nothing changed" in text_of(press(officer, url_of(old, "withdraw")))
    assert Adjustment.objects.get(withdrawn=False).rating == 1750


def test_a_jump_is_measured_from_the_converted_rating(officer, national, games):
    line = ConversionLine(1000, 1400, 2000)
    change_rules(national, make_rules("fide"), OCTOBER, None, line, "New scale")
    assert "from 1760 to 2161." in send(officer, "4;2161;;Why")
    assert "Adjustments made: 1." in send(officer, "4;2160;;Why")


def test_the_table_sorts_classes_by_strength(officer, national, members):
    for name in ("B", "", "Expert", "Old", "A"):
        national.adjustments.create(
            player=members[0], date=JULY, rating=1900, rating_class=name, reason="Why"
        )

    def sorted_by(order):
        rows = officer.get("/admin/lists/adjustment/", {"o": order}).context["cl"].result_list
        return [row.rating_class for row in rows]

    assert sorted_by("5") == sorted_by("-5")[::-1] == ["Expert", "A", "B", "Old", ""]
