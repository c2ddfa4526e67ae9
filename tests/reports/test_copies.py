from dataclasses import replace
from datetime import date

import pytest

from ratings.base.models import Upload
from ratings.formats.event import Entrant, Event
from ratings.reports.accepting import accept_report
from ratings.reports.details import set_details
from ratings.reports.previewing import preview
from ratings.reports.receiving import receive_upload
from ratings.reports.reviewing import review_report
from ratings.reports.sending import send_report
from ratings.reports.withdrawing import withdraw_report
from ratings.tournaments.models import Category, Game
from ratings.tournaments.voiding import void_games
from ratings.words import Refusal
from tests.builders import member
from tests.reports.sending import (
    DAY,
    EVENING,
    ROUND_TWO,
    accepted,
    draft,
    draft_of,
    organiser,
    standing,
    texts,
)
from tests.shared import shared_path

pytestmark = pytest.mark.usefixtures("members")
UNDATED = {"header": "round,white,black,result", "file": "Crosstable.csv"}


def undated(rows):
    return [row.partition(",")[2] for row in rows]


def assert_nothing_new(report):
    before = standing()
    assert "already on record" in texts(preview(report).errors)
    with pytest.raises(Refusal, match="already on record"):
        accept_report(report, None)
    assert standing() == before


@pytest.mark.parametrize("file", ["Winter.csv", "Renamed.csv"])
def test_the_same_file_from_another_organiser(file):
    accepted(*EVENING, sender=organiser("ann"))
    assert_nothing_new(draft(*EVENING, file=file, sender=organiser("bob")))


def test_another_format_with_names_for_ids():
    accepted(EVENING[0])
    tags = {
        "Event": "Other",
        "Date": "2024.02.10",
        "White": "Lotte Aerden",
        "Black": "Karel Brouwels",
        "Result": "1-0",
    }
    pgn = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + "\n1-0\n"
    assert_nothing_new(receive_upload(Upload.store("a.pgn", pgn.encode()), None)[0])


def test_games_with_guests_even_when_respelt_or_joined_since():
    accepted("2024-02-10,1,1,Ann Visitor,1-0", "2024-02-10,1,Bob Stranger,Cleo Passer,0-1")
    copy = ("2024-02-10,1,1,Ann Visiter,1-0", "2024-02-10,1,Stranger Bob,Cleo Passer,0-1")
    assert_nothing_new(draft(*copy, file="Copy.csv"))
    member("Passer, Cleo", "6")
    assert_nothing_new(draft("2024-02-10,1,Bob Stranger,6,0-1", file="Copy.csv"))


def test_a_copy_under_a_merged_id(members):
    double = member("Aerden, L.", "9")
    accepted("2024-02-10,1,9,2,1-0")
    double.merged_into = members[0]
    double.save()
    assert_nothing_new(draft(EVENING[0], file="Copy.csv"))


@pytest.mark.parametrize("rows", [EVENING + ROUND_TWO, (EVENING[0], ROUND_TWO[0])])
def test_a_copy_with_only_an_end_date(rows):
    accepted(*rows)
    assert_nothing_new(draft(*undated(rows), end=date(2024, 2, 17), **UNDATED))


def test_a_dated_copy_of_an_undated_report():
    accepted(*undated(EVENING + ROUND_TWO), end=date(2024, 2, 17), **UNDATED)
    assert_nothing_new(draft(*EVENING, *ROUND_TWO))


def test_the_same_file_with_another_date_or_category():
    accepted(*undated(EVENING), end=DAY, **UNDATED)
    assert_nothing_new(draft(*undated(EVENING), end=date(2024, 3, 9), **UNDATED))
    rapid = Category.objects.create(slug="rapid", name="Rapid")
    assert_nothing_new(draft(*undated(EVENING), end=DAY, category=rapid, **UNDATED))


def test_games_on_record_are_left_out_and_the_rest_go_in():
    accepted(*EVENING)
    report = draft(*EVENING, *ROUND_TWO, file="Whole.csv")
    assert "Line 2: Games left out for being on record already, in “Winter”: 2." in texts(
        preview(report).warnings
    )
    accept_report(report, None)
    assert standing() == [("1", "2", 2), ("3", "4", 1), ("2", "3", 0), ("4", "1", 2)]


def test_a_corrected_copy_does_not_add_its_corrected_game():
    accepted(*EVENING, *ROUND_TWO)
    copy = draft(*EVENING, ROUND_TWO[0], "2024-02-17,2,4,1,0-1", file="Corrected.csv")
    assert "with another result" in texts(preview(copy).warnings)
    assert_nothing_new(copy)


@pytest.mark.parametrize(
    "second",
    [
        "2024-02-10,2,1,2,1-0",
        "2024-02-10,1,2,1,0-1",
        "2024-02-10,1,1,2,0-1",
        "2024-02-11,1,1,2,1-0",
    ],
)
def test_another_real_game_between_the_pair_is_kept(second):
    accepted(EVENING[0])
    accepted(second, file="Afternoon.csv")
    assert len(standing()) == 2


def test_two_equal_games_in_one_file_are_both_kept_but_only_once():
    twice = ["2024-02-10,,1,2,1-0"] * 2
    accepted(twice[0])
    accepted(*twice, file="Both.csv")
    assert standing() == [("1", "2", 2)] * 2
    assert_nothing_new(draft(*twice, file="Again.csv"))


def test_an_undated_evening_is_no_copy_of_an_earlier_league_game():
    accepted(EVENING[0], "2024-03-20,9,3,4,1-0")
    accepted("1,1,2,1-0", end=date(2024, 3, 1), **UNDATED)
    assert len(standing()) == 3


def test_staff_alone_can_rule_that_repeats_are_real():
    accepted(EVENING[0])
    report = draft(EVENING[0], file="Second.csv", sender=organiser("ann"))
    with pytest.raises(Refusal, match="Only staff"):
        set_details(report, keep_repeats=True)
    officer = organiser("officer")
    officer.is_staff = True
    set_details(report, keep_repeats=True, by=officer)
    accept_report(report, officer)
    assert len(standing()) == 2


def test_void_games_do_not_come_back_as_a_copy_but_withdrawn_ones_may():
    first = accepted(*EVENING)
    void_games(Game.objects.all(), "Not played", None)
    assert_nothing_new(draft(*EVENING, file="Copy.csv"))
    withdraw_report(first, None)
    accepted(*EVENING, file="Copy.csv")
    assert len(standing()) == 2


def test_of_two_waiting_copies_only_the_first_gets_in():
    first, second = draft(*EVENING), draft(*EVENING)
    send_report(first, None)
    assert "sent before" in texts(preview(second).warnings)
    send_report(second, None, ticked=True)
    accept_report(first, None)
    assert_nothing_new(second)


def test_a_game_of_placings_is_a_copy_only_as_a_whole():
    def night(*players, file):
        rows = (f"2024-02-10,1,{player},{place}" for place, player in enumerate(players, 1))
        return draft(*rows, header="date,game,player,place", file=file)

    accept_report(night(1, 2, 3, file="a.csv"), None)
    accept_report(night(1, 2, 4, file="b.csv"), None)
    assert len(standing()) == 6
    assert_nothing_new(night(1, 2, 3, file="c.csv"))


def sample(name):
    content = shared_path(f"samples/trf/{name}.trf").read_bytes()
    return receive_upload(Upload.store(name, content), None)[0]


def test_a_round_of_the_belgian_season_is_known_under_other_ids():
    season = sample("belgian_league_season_2025")
    games = [pairing for pairing in season.event.pairings if pairing.round == 3]
    entrants = [Entrant(each.name, f"N{at}") for at, each in enumerate(season.event.entrants)]
    games = [replace(pairing, round=1) for pairing in games]
    part = draft_of(Event("trf", "Round 3", entrants=entrants, pairings=games), None)
    accept_report(part, None)
    assert [season.event.pairings[at].round for at in review_report(season).left_out] == [3] * len(
        games
    )


def test_the_two_belgian_league_files_clash_on_their_first_day():
    """Both have a round of 29 September 2024 with largely the same people, but other pairings."""
    accept_report(sample("belgian_league_national_2024"), None)
    found = review_report(sample("belgian_league_season_2025"))
    assert "had another opponent on the same day" in texts(found.warnings)
    assert not found.left_out
