from datetime import UTC, date, datetime

import pytest
from django.core.management import call_command

from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.tournaments.models import Bye, Report, Tournament
from ratings.tournaments.voiding import void_tournament
from tests.builders import APRIL, JULY, member, open_with, play, tournament
from tests.public.pages import markup_of, names_of, rows_of, text_at


def page_of(event):
    return f"/tournaments/{event.pk}/"


def test_opponents_are_named_by_their_final_row(client, cast):
    assert rows_of(client, page_of(cast.winter)) == [
        ["1", "Lefèvre, An", "1700", "2½", "+11.76", "4 1", "3 ½", "2 0", "5 1"],
        ["2", "Claes, Dirk", "2200", "1", "+1.92", "", "", "1 1", ""],
        ["3", "Wouters, Cas", "1650", "½", "+1.68", "", "1 ½", "", ""],
        ["4", "Maes, Bert", "1800", "0", "−15.36", "1 0", "", "", ""],
        ["5", "Smet, Els", "–", "0", "–", "", "", "", "1 0"],
    ]
    assert "Rated Counted for National: 1 April 2024" in text_at(client, page_of(cast.winter))


def test_byes_and_forfeits_give_points_but_no_rating(client, cast):
    event = tournament("May Open", date(2024, 5, 1))
    game = play(cast.an, cast.bert, day=event.start, event=event, round=1, played=False)
    Bye.objects.create(participant=game.white, round=2, score=1)
    Bye.objects.create(participant=game.black, round=2, score=2)
    assert rows_of(client, page_of(event)) == [
        ["1", "Lefèvre, An", "1712", "1½", "0", "2 +", "bye ½"],
        ["2", "Maes, Bert", "1785", "1", "0", "1 −", "bye 1"],
    ]


def test_an_accepted_tournament_has_an_estimate_and_a_list(client, cast):
    assert [row[4] for row in rows_of(client, page_of(cast.spring))] == ["+10", "−10"]
    assert ("Accepted, not rated yet Will count for National, list of 1 July 2024.") in text_at(
        client, page_of(cast.spring)
    )


def test_a_league_is_partly_rated(client, cast):
    play(cast.bert, cast.cas, day=date(2024, 5, 1), event=cast.winter)
    late = datetime(2024, 6, 30, tzinfo=UTC)
    play(cast.bert, cast.dirk, day=date(2024, 6, 29), event=cast.winter, received_at=late)
    assert (
        "Partly rated Counted for National: 1 April 2024 "
        "Will count for National, lists from 1 July 2024 to 1 October 2024."
    ) in text_at(client, page_of(cast.winter))


def test_a_report_that_waits_shows_its_state_and_list_but_no_names(client, cast, tmp_path):
    report = tmp_path / "May Cup.csv"
    report.write_text("date,white,black,result\n2024-05-10,1,4,1-0\n")
    call_command("import_results", str(report))
    assert "May Cup 10 May 2024 received, waiting for review" in text_at(client, "/tournaments/")
    text = text_at(client, page_of(Tournament.objects.get(name="May Cup")))
    assert "Will count for National, list of 1 July 2024." in text
    assert "Lefèvre" not in text


def test_what_was_never_sent_or_announced_is_not_public(client, national):
    unsent = tournament("Unsent")
    Report.objects.create(tournament=unsent)
    tournament("Summer Open", JULY, announced=True)
    markup_of(client, page_of(unsent), 404)
    assert "Unsent" not in text_at(client, "/tournaments/")
    assert "Summer Open 1 Jul 2024 no results yet" in text_at(client, "/tournaments/?q=summer")


def test_a_void_tournament_says_why(client, cast):
    void_tournament(cast.spring, "Never played", None)
    text = text_at(client, page_of(cast.spring))
    assert "Void Reason: Never played" in text
    assert "Will count" not in text


@pytest.mark.slow
def test_a_long_crosstable_is_paged_and_searched(client, national):
    league = tournament("League")
    for number in range(1, 61):
        play(member(f"Winner, W{number}"), member(f"Loser, L{number}"), event=league, round=1)
    assert len(names_of(client, page_of(league))) == 100
    assert 'href="?page=2#row-120"' in markup_of(client, page_of(league))
    assert names_of(client, f"{page_of(league)}?q=l60") == ["Loser, L60"]
    assert names_of(client, f"{page_of(league)}?player=120")[-1] == "Loser, L60"


def test_draughts_scores_are_written_as_draughts_players_do(client, national):
    draughts = set_list("draughts", rules="kndb-v3")
    one, other = member("Een, A", "1"), member("Twee, B", "2")
    open_with(draughts, {one: 1200, other: 1200})
    event = tournament(category="draughts")
    play(one, other, 2, event=event, round=1)
    play(one, other, 1, event=event, round=2)
    publish(draughts, JULY)
    first = rows_of(client, page_of(event))[0]
    assert (first[3], *first[-2:]) == ("3", "2 2-0", "2 1-1")
    assert [row[4] for row in rows_of(client, "/players/2/draughts/2024-07-01/")[1:]] == [
        *("0-2", "1-1", "1")
    ]


def test_a_sheet_counts_scores_as_the_rules_that_made_it_do(client, national):
    one, other = member("Een, A", "1"), member("Twee, B", "2")
    open_with(national, {one: 1200, other: 1200})
    beside = set_list("beside", rules="kndb-v3", category="standard", calendar="quarterly")
    open_with(beside, {one: 1200, other: 1200})
    play(one, other, 2)
    publish(national, APRIL)
    publish(beside, APRIL)

    def score_on(slug):
        shown = rows_of(client, f"/players/1/{slug}/2024-04-01/")[1][4]
        return shown, client.get(f"/api/v1/players/1/sheets/{slug}/2024-04-01/").json()["games"][0][
            "score"
        ]

    assert (score_on("national"), score_on("beside")) == (("1", 1), ("2-0", 2))


def test_an_old_sheet_keeps_its_scores_when_the_rules_change(client, national):
    one, other = member("Een, A", "1"), member("Twee, B", "2")
    open_with(national, {one: 1200, other: 1200})
    play(one, other, 2)
    publish(national, APRIL)
    set_list("national", rules="kndb-v3", valid_from=JULY)
    assert rows_of(client, "/players/1/national/2024-04-01/")[1][3:5] == ["0.50", "1"]


def test_a_board_game_is_its_table_of_places(client, national, tmp_path):
    board = set_list("board", rules="multiplayer")
    ratings = {"Me": 1600, "A": 1650, "B": 1570, "C": 1525}
    open_with(board, {member(name, str(n)): ratings[name] for n, name in enumerate(ratings, 1)})
    report = tmp_path / "Games night.csv"
    places = ((4, 1), (1, 2), (3, 2), (2, 4))
    lines = "".join(f"2024-02-10,1,{player},{place}\n" for player, place in places)
    report.write_text(f"date,game,player,place\n{lines}")
    call_command("import_results", str(report), "--accept", "--category", "board")
    publish(board, board.calendar.after(APRIL.replace(month=2, day=10)))
    page = page_of(Tournament.objects.get())
    assert "Game 1 1 C 2 Me 2 B 4 A" in text_at(client, page)
    assert ["2", "Me", "1600", "1", "0", "−2"] in rows_of(client, page)
    day = board.dates.exclude(current=None).last().date
    sheet = rows_of(client, f"/players/1/board/{day}/")
    assert sheet[0] == ["Games night place 2 of 4"]
    assert [(row[0].split()[:2], row[-1]) for row in sheet[1:5]] == [
        (["1", "C"], "−10"),
        (["2", "Me"], "2 Me"),
        (["2", "B"], "−1"),
        (["4", "A"], "+9"),
    ]
