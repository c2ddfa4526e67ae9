from datetime import date

import pytest

from ratings.words import Refusal
from tests.formats.reports import ANNA, BRAM, errors, games, pairtwo, read_one, swar


@pytest.mark.parametrize(
    ("first", "second", "read"),
    [("1", "0", (0, 2, True)), ("½", "½", (1, 1, True)), ("1FF", "0ff", (0, 2, False))],
)
def test_swar_has_each_game_twice_and_an_absence_is_no_game(first, second, read):
    event = read_one(swar(first, second))
    assert games(event) == {(1, BRAM, ANNA, *read)}
    assert (event.pairings[0].day, len(event.byes)) == (date(2025, 3, 2), 2)
    anna = event.entrants[0]
    assert (anna.member_id, anna.fide_id, anna.rating, anna.sex) == ("107", "", 1500, "F")


@pytest.mark.parametrize(
    ("result", "scores"), [(" 0-1 ", (0, 2)), (" ½-½ ", (1, 1)), (" \ufffd-\ufffd ", (1, 1))]
)
def test_pairtwo_joins_on_the_start_number(result, scores):
    event = read_one(pairtwo(result))
    assert games(event) == {(1, ANNA, BRAM, *scores, True)}
    assert (event.category, [each.member_id for each in event.entrants]) == ("blitz", ["", "11"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (swar("1", "1"), "contradict"),
        (swar("7"), f"{ANNA}, round 1: The result “7” is not understood"),
        (pairtwo("1-0F"), "Round 1, board 1: The result “1-0F” is not understood"),
        (pairtwo(black="9"), "No player has number 9"),
        (pairtwo(black="1"), "paired with themselves"),
    ],
)
def test_faults(text, cause):
    (error,) = errors(read_one(text))
    assert cause in error


def test_a_cut_off_file_is_refused_at_its_last_line():
    with pytest.raises(Refusal, match="Line 4: This JSON is cut off"):
        read_one(swar()[:60])


def test_numbers_saved_with_a_decimal_point():
    anna = read_one(swar().replace(": 107", ": 107.0").replace(": 0,", ": 0.0,")).entrants[0]
    assert (anna.member_id, anna.fide_id) == ("107", "")
