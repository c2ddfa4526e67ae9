import unicodedata
from datetime import date

import pytest

from ratings.formats.event import Entrant
from ratings.formats.results.reading import read_results
from tests.formats.reports import (
    ANNA,
    BRAM,
    CLEO,
    DIRK,
    FOUR,
    FOUR_GAMES,
    HEADER,
    errors,
    games,
    player,
    read_one,
    trf,
    warnings,
)


def pair(first, second, **more):
    return read_one(trf(player(1, ANNA, first, **more), player(2, BRAM, second)))


def test_a_clean_report():
    event = read_one(trf())
    assert (event.name, event.start, event.end) == (
        "Spring Open",
        date(2025, 3, 15),
        date(2025, 3, 16),
    )
    assert event.entrants[0] == Entrant(
        ANNA, unsure_id="900001", rating=2010, birth_year=1990, sex="M", line=4, fide_rating=2010
    )
    assert games(event) == FOUR_GAMES
    assert event.findings == []


@pytest.mark.parametrize(
    "saved",
    [
        trf().replace("\n", "\r"),
        trf().replace("\n", "\r\n") + "\x1a",
        trf().replace("\n", "   \n\n"),
        trf().replace(" w ", " W ").replace(" b ", " B "),
        trf().replace("    ", "\xa0" * 4),
        trf().replace("\n001", "\n  001"),
        trf().encode("utf-16"),
        trf().encode("utf-8-sig"),
        "Here is the report.\n\n" + trf() + "0123456789\nDDD SSSS sTTT\nXXC white1\n### end\n",
        trf(*(line[:99] + "\n" + line[99:].strip() for line in FOUR)),
        trf(*(line[:85] + "    " + line[89:] for line in reversed(FOUR))),
    ],
    ids=[
        "cr",
        "dos",
        "spaced",
        "capitals",
        "nbsp",
        "indented",
        "utf16",
        "bom",
        "other lines",
        "wrapped",
        "shuffled without ranks",
    ],
)
def test_saved_another_way_it_reads_the_same(saved):
    event = read_one(saved)
    assert (games(event), event.findings) == (FOUR_GAMES, [])


@pytest.mark.parametrize("name", ["Müller, Zoë", "Ёлкин, Пётр"])
@pytest.mark.parametrize("points", ["1.0", ""])
@pytest.mark.parametrize("padding", ["characters", "bytes", "decomposed"])
def test_accents_do_not_shift_the_columns(name, padding, points):
    line = player(1, name, "2 w 1", rating=2010, fide_id=900001, points=points)
    if padding == "bytes":
        line = line.replace(name.ljust(33), name.encode().ljust(33).decode())
    if padding == "decomposed":
        line = unicodedata.normalize("NFD", line)
    event = read_one(trf(line, player(2, BRAM, "1 b 0")))
    first = event.entrants[0]
    assert (first.name, first.rating, first.unsure_id, event.findings) == (name, 2010, "900001", [])


def test_byes_and_forfeits_score_but_are_not_played():
    event = read_one(
        trf(
            player(
                1, ANNA, "0000 - U", "0000 - H", "2 w +", "2 w W", "2 b -", "0000 - =", points=4.0
            ),
            player(2, BRAM, "0000 - F", "0000 - Z", "1 b -", "1 b L", "1 w -", points=1.0),
        )
    )
    assert games(event) == {
        (3, ANNA, BRAM, 2, 0, False),
        (4, ANNA, BRAM, 2, 0, False),
        (5, BRAM, ANNA, 0, 0, False),
    }
    assert [(bye.entrant, bye.round, bye.score) for bye in event.byes] == [
        (0, 1, 2),
        (0, 2, 1),
        (0, 6, 1),
        (1, 1, 2),
        (1, 2, 0),
    ]
    assert event.findings == []


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("2 w 1", "1 b 1", f"round 1: This result and that of {BRAM} (line 5) contradict"),
        ("2 w 1", "1 b =", "contradict"),
        ("2 w 1", "1 b -", "contradict"),
        ("2 w 1", "1 b  ", "contradict"),
        ("2 w 1", "1 w 0", "same colour"),
        ("2 w 1", "0000 - Z", "another opponent or none"),
        ("1 w 1", "0000 - Z", "paired with themselves"),
        ("9 w 1", "0000 - Z", "number 9, who is not in the file"),
        ("2 w x", "1 b 0", f"{ANNA}, round 1: “x” is not a result"),
        ("2 w Z", "1 b 0", f"{ANNA}, round 1: “Z” marks a bye, but there is an opponent"),
        ("2 ? 1", "1 b 0", "is not an opponent, a colour and a result"),
    ],
)
def test_a_fault_is_one_error_with_its_line(first, second, cause):
    event = pair(first, second)
    (error,) = errors(event)
    assert error.startswith("Line 4: ")
    assert cause in error
    assert event.pairings == []


@pytest.mark.parametrize("written", ["17000 ", " 17000", " 17000 "])
def test_a_rating_of_17000_wherever_its_fifth_digit_went(written):
    (error,) = errors(read_one(trf().replace(" 1700 ", written)))
    assert error.startswith("Line 6: A rating of 17000 is not possible")


def test_a_file_cut_at_any_point_in_its_results_has_an_error():
    whole = trf().rstrip()
    for end in range(whole.index("3 w 1") + 5, len(whole)):
        assert read_one(whole[:end]).errors, end


def test_all_faults_are_told_at_once_and_none_drowns_the_others():
    lines = [player(n, f"Player, No{n}", f"{n} w 1") for n in range(1, 200)]
    found = errors(read_one(trf(*lines, player(200, ANNA, rating=9999), player(1, BRAM))))
    assert len(found) == 28
    assert "More findings of this kind" in found[25]
    assert "9999" in found[26]
    assert "has number 1" in found[27]


def test_a_penalty_is_kept_and_shown():
    event = pair("2 w =", "1 b 0")
    assert games(event) == {(1, ANNA, BRAM, 1, 0, True)}
    assert "less than a whole point" in warnings(event)[0]


def test_totals_that_point_the_other_way():
    lines = player(1, ANNA, "2 w 1", points=0.0), player(2, BRAM, "1 b 0", points=1.0)
    (warning,) = warnings(read_one(trf(*lines)))
    assert "reversed" in warning


def test_three_points_for_a_win_changes_only_the_totals():
    event = pair("2 w 1", "1 b 0", points=3.0)
    assert (games(event), event.findings) == ({(1, ANNA, BRAM, 2, 0, True)}, [])


@pytest.mark.parametrize("dummy", ["spielfrei", "", "BYE"])
def test_a_dummy_is_no_player(dummy):
    event = read_one(trf(*(line.replace(CLEO, dummy.ljust(len(CLEO))) for line in FOUR)))
    assert [entrant.name for entrant in event.entrants] == [ANNA, BRAM, DIRK]
    assert len(event.pairings) == len(event.byes) == 2


@pytest.mark.parametrize("name", ["", "?????, ????"])
def test_a_lost_name_is_not_taken_for_a_dummy_in_silence(name):
    (warning,) = warnings(read_one(trf().replace(CLEO, name.ljust(len(CLEO)))))
    assert warning.startswith("Line 6: Number 3 is taken for a dummy")


def test_one_id_on_two_lines_is_one_person_only_if_all_else_fits():
    event = read_one(
        trf(*FOUR, player(5, "Aerts, Ana", fide_id=900001), player(6, "Zee, Zoe", fide_id=900002))
    )
    assert [entrant.name for entrant in event.entrants] == [ANNA, BRAM, CLEO, DIRK, "Zee, Zoe"]
    assert ["one person" in warning for warning in warnings(event)] == [True, False]


def test_links_and_long_words_in_the_header():
    header = "012 X\n022 https://example.org/a\n032 Somewhere\n042 Dec 10, 2020\n052 soon\nXXR 2\n"
    event = read_one(trf(header=header))
    assert (event.start, games(event)) == (date(2020, 12, 10), FOUR_GAMES)
    assert warnings(event) == ["Line 5: “soon” is not a date. Write it like 2025/03/31."]


@pytest.mark.parametrize(
    ("start", "end", "rounds", "warning"),
    [
        ("2025/03/04", "2025/03/15", "25/03/04  25/03/15", ""),
        ("04. 03. 2025", "15. 03. 2025", "25.03.04  25.03.15", ""),
        ("03/04/2025", "03/15/2025", "25/03/04  25/03/15", ""),
        ("25.03.04", "25.03.15", "25.03.04  25.03.15", ""),
        ("04-03-25", "15-03-25", "25/03/04  25/03/15", ""),
        ("4 maart 2025", "20250315", "2025/03/04 2025/03/15", ""),
        ("", "", "25/03/04  25/03/15", ""),
        ("2025/03/04", "2025/03/15", "25.04.03  25.15.03", "not written as year, month, day"),
        ("2025/03/04", "2025/03/15", "25/03/04  24/03/15", "in another year"),
    ],
)
def test_dates_are_read_in_each_others_light(start, end, rounds, warning):
    event = read_one(trf(header=f"042 {start}\n052 {end}\n{'132':91}{rounds}\n"))
    first, last = date(2025, 3, 4), date(2025, 3, 15)
    assert (event.start, event.end) == (first, last)
    assert [game.day for game in event.pairings] == [first, first, last, last]
    assert [warning in each for each in warnings(event)] == [True] * bool(warning)


def test_a_date_that_nothing_settles_is_asked_about():
    event = read_one(trf(header="042 04/03/2025\n052 04/03/2025\n"))
    assert event.start == date(2025, 3, 4)
    assert "more than one way" in warnings(event)[0]


def test_a_round_without_a_date_does_not_take_the_next_ones():
    event = read_one(trf(header=f"{HEADER}{'132':101}25/03/16\n"))
    assert [game.day for game in event.pairings] == [None, None, *[date(2025, 3, 16)] * 2]


def test_national_lines_give_member_ids():
    event = read_one(trf(*FOUR, "FRA" + player(2, "", fide_id="D50113")[3:]))
    assert [entrant.member_id for entrant in event.entrants] == ["", "D50113", "", ""]


def test_the_later_rounds_of_a_belgian_report():
    header = f"00A Swar\n00C Envoi des rondes 5 à 6\n{HEADER}{'132':91}25.03.15  25.03.16\n"
    event = read_one(trf(header=header).encode("cp1252"))
    assert (event.entrants[0].member_id, event.entrants[0].unsure_id) == ("900001", "")
    assert {(game.round, game.day.day) for game in event.pairings} == {(5, 15), (6, 16)}


def test_two_reports_in_one_file_are_split():
    events = read_results((trf() + trf().replace("Spring", "Summer")).encode())
    assert [(event.name, games(event)) for event in events] == [
        ("Spring Open", FOUR_GAMES),
        ("Summer Open", FOUR_GAMES),
    ]


@pytest.mark.parametrize(
    ("record", "category"),
    [
        ("122 3 min + 2 sec", "blitz"),
        ("122 15' + 10\"", "rapid"),
        ("222 5400+30", "standard"),
        ("122 ?", ""),
    ],
)
def test_the_time_control_hints_at_the_category(record, category):
    assert read_one(trf(header=f"{record}\n")).category == category
