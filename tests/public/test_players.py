from datetime import UTC, date, datetime

import pytest
from django.core.management import call_command

from ratings.lists.models import Adjustment
from ratings.lists.publish.publishing import publish
from ratings.members.merging import merge_players
from ratings.tournaments.amending import correct_result
from ratings.web.chart import history_chart
from tests.builders import APRIL, JULY, OCTOBER, OPENING, member, open_with, play, tournament
from tests.public.pages import markup_of, rows_of, text_at

SHEET = "/players/1/national/2024-04-01/"
GAME = "10 Feb 2024 This is wrong"


def test_the_profile_gives_the_official_rating_class_and_rank(client, cast):
    text = text_at(client, "/players/1/")
    assert "Lefèvre, An Club 101 id 1 born 2008" in text
    assert "National official today 1712 +12 Class C Rank 3 Games 153" in text
    assert "Live rating unofficial 1722 +10" in text


def test_the_sheet_can_be_redone_with_a_pencil(client, cast):
    not_counted = "Not counted: the opponent had no established rating."
    assert rows_of(client, SHEET) == [
        ["Winter Open"],
        [f"Maes, Bert {GAME}", "1800", "−100", "0.36", "1", "24", "+15.36"],
        [f"Wouters, Cas {GAME}", "1650", "+50", "0.57", "½", "24", "−1.68"],
        [f"Claes, Dirk {GAME}", "2200", "−400*", "0.08", "0", "24", "−1.92"],
        [f"Smet, Els {GAME} {not_counted}", "–", "–", "–", "1", "–", "–"],
        ["Total of 3 results", "", "", "1.01", "1½", "", "+11.76"],
    ]
    text = text_at(client, SHEET)
    assert "Old rating 1700 Change +12 New rating 1712" in text
    assert "1711.76" in text


def test_figures_take_the_decimal_comma_of_the_language(client, cast):
    client.get("/language/nl/")
    assert rows_of(client, SHEET)[1][1:] == ["1800", "−100", "0,36", "1", "24", "+15,36"]
    working = text_at(client, SHEET).partition("+11,76")[2]
    assert "+11,76" in working and "1711,76" in working


@pytest.mark.parametrize(
    ("rating", "summary"),
    [(1900, "Change +115 New rating 1900"), (0, "Change – New rating –")],
)
def test_an_adjustment_shows_its_reason(client, cast, rating, summary):
    Adjustment.objects.create(
        rating_list=cast.national,
        date=JULY,
        player=cast.bert,
        rating=rating,
        reason="Appeal upheld",
    )
    publish(cast.national, JULY)
    text = text_at(client, "/players/2/national/2024-07-01/")
    assert f"Old rating 1785 {summary}" in text
    assert "Reason: Appeal upheld" in text


def test_zero_one_and_two_ratings_give_a_message_a_point_and_a_line(client, national):
    rated, _unrated = member("Maes, Bert", "1"), member("Smet, Els", "2")
    open_with(national, {rated: 1500})

    def marks(member_id):
        page = markup_of(client, f"/players/{member_id}/")
        curve = page.partition('class="series')[2].partition("</g>")[0]
        return curve.count("<circle"), curve.count("<line"), "The chart begins" in page

    assert marks(2) == (0, 0, True)
    assert marks(1) == (1, 0, False)
    publish(national, APRIL)
    assert marks(1) == (2, 1, False)


def test_the_chart_has_a_gap_where_there_was_no_rating():
    chart = history_chart([(OPENING, 1500), (APRIL, 1580), (JULY, None), (OCTOBER, 1520)])
    (curve,) = chart.curves
    assert [(start.day, end.day) for start, end in curve.segments] == [(OPENING, APRIL)]
    assert [rating for _y, rating in chart.levels] == [1475, 1500, 1525, 1550, 1575, 1600]
    assert (curve.dots[0].x, curve.dots[0].y, curve.dots[-1].x) == ("3.00%", "70.00%", "97.00%")


@pytest.mark.parametrize(
    ("day", "answer"),
    [
        ("2023-12-31", "On 31 December 2023: no rating."),
        ("2024-03-31", "1700 , from the list of 1 January 2024. Class C . Day"),
        ("2024-04-01", "1712 , from the list of 1 April 2024. Class C . Day"),
        ("2024-07-01", "1712 , from the list of 1 April 2024. Class C . The list for that day is"),
    ],
)
def test_rating_and_class_on_a_given_day(client, cast, day, answer):
    assert answer in text_at(client, f"/players/1/?day={day}")


def test_results_by_colour_strength_and_opponent(client, cast):
    play(cast.an, cast.bert, 2, day=date(2024, 5, 1), played=False)
    address = "/players/1/results/"
    assert rows_of(client, address) == [
        ["White", "2", "0", "1", "67 %"],
        ["Black", "1", "1", "0", "75 %"],
        ["All games", "3", "1", "1", "70 %"],
    ]
    assert rows_of(client, address, 1) == [
        ["2200–2399", "0", "0", "1", "0 %"],
        ["1800–1999", "1", "0", "0", "100 %"],
        ["1600–1799", "0", "1", "0", "50 %"],
    ]
    for against in ("3", "cas+wouters"):
        assert (
            "Wouters, Cas Won 1, drawn 1, lost 0. Spring Open 20 Apr 2024 · White 1 "
            "Winter Open 10 Feb 2024 · Black ½"
        ) in text_at(client, f"{address}?against={against}")


def test_the_live_rating_shows_its_games_and_what_still_waits(client, cast, tmp_path):
    late = tournament("Late Cup", date(2024, 5, 1))
    play(
        cast.an,
        cast.bert,
        day=late.start,
        event=late,
        received_at=datetime(2024, 6, 30, tzinfo=UTC),
    )
    report = tmp_path / "May Blitz.csv"
    report.write_text("date,white,black,result\n2024-05-10,1,4,1-0\n")
    call_command("import_results", str(report))
    text = text_at(client, "/players/1/live/")
    assert "Live rating unofficial" in text
    assert "Old rating 1712 Change +10 New rating 1722" in text
    assert "Wouters, Cas 20 Apr 2024 This is wrong 1652 +60 0.58 1 24 +10.08" in text
    waiting, later = text.partition("Reports waiting for review")[2].split("for a later list")
    assert "May Blitz" in waiting
    assert "Late Cup" in later
    assert "May Blitz" not in text_at(client, "/players/3/live/")


def test_a_merged_id_redirects_and_its_history_goes_along(client, cast):
    merge_players(member("Lefèvre, Anna", "77"), cast.an, "One person")
    assert client.get("/players/1/?day=2024-02-01").url == "/players/77/?day=2024-02-01"
    assert client.get(SHEET).url == "/players/77/national/2024-04-01/"
    assert "official today 1712" in text_at(client, "/players/77/")
    assert "New rating 1712" in text_at(client, "/players/77/national/2024-04-01/")
    assert rows_of(client, f"/tournaments/{cast.winter.pk}/")[0][1:5] == [
        *("Lefèvre, Anna", "1700", "2½", "+11.76")
    ]


def test_an_id_may_hold_a_slash_or_a_space(client, national):
    open_with(national, {member("Maes, Bert", "B 12/3"): 1500})
    assert 'href="/players/B%2012/3/"' in markup_of(client, "/lists/national/")
    for page in ("", "live/", "national/2024-01-01/"):
        assert "Maes, Bert" in text_at(client, f"/players/B%2012/3/{page}")


def test_search_tells_current_members_from_lapsed_ones(client, cast):
    member("Maes, Adam", "9", end=date(2020, 1, 1))
    assert (
        "Maes, Bert id 2 · Club 101 · born 1960 1785 National Maes, Adam not a member now id 9"
    ) in text_at(client, "/players/?q=maes")
    assert "Nobody was found" in text_at(client, f"/players/?q={'9' * 30}")


def test_a_correction_leaves_the_old_rating_on_an_earlier_editions_sheet(client, national):
    ann, bo = member("Aerts, Ann"), member("Baert, Bo")
    open_with(national, {ann: 1600, bo: 1600})
    game = play(ann, bo)
    ann.adjustments.create(rating_list=national, date=JULY, rating=0, reason="Withdrawn")
    publish(national, JULY)
    correct_result(game, 0, 2, None)
    publish(national, APRIL, reason="Result reversed")
    sheet = f"/api/v1/players/1/sheets/national/{JULY}/"
    old = [client.get(sheet, {"edition": number}).json()["old_rating"] for number in (1, 2)]
    assert old == [1612, 1588]


def test_results_count_the_games_from_before_the_opening_and_say_so(visitor, cast):
    assert "before the list opened" not in text_at(visitor, "/players/1/results/")
    play(cast.an, cast.bert, day=date(2023, 12, 9))
    assert "which count here but are not rated: 1." in text_at(visitor, "/players/1/results/")
