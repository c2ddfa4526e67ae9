"""Files of old programs, in other languages, or with a flaw that their program gives them."""

from datetime import date

import pytest

from ratings.formats.parsing.encodings import encoding_used
from ratings.words import Refusal
from tests.formats.reports import (
    ANNA,
    BRAM,
    errors,
    games,
    pgn_game,
    player,
    read_file,
    read_one,
    trf,
    warnings,
)
from tests.paths import FILES


def test_italian_tags():
    event = read_file("italian-tags.pdn")
    assert games(event) == {(None, "ARLENI Tova", "BRISCO Omar", 2, 0, True)}
    assert (event.name, event.category, event.findings) == ("COPPA INVERNO", "draughts", [])


def test_translated_tags_of_several_games_and_a_whole_date_before_a_year():
    game = '[Anno "2026"]\n[Data "14/03/2026"]\n[Wit "A"]\n[Zwart "B"]\n[Risultato "patta"]\n'
    event = read_one(game + game.replace('"B"', '"C"'))
    assert [(each.day, each.white_score) for each in event.pairings] == [(date(2026, 3, 14), 1)] * 2


def test_a_date_that_is_only_a_year_leaves_the_day_to_be_asked():
    event = read_file("date-is-only-a-year.pdn")
    assert ([game.day for game in event.pairings], event.start, event.findings) == (
        [None],
        None,
        [],
    )


@pytest.mark.parametrize(
    "text",
    ["1987", "1987..", "1987.00.00", "1987.03.", "03-1987", "1987/88", "mei 1987", "1987.xx.xx"],
)
def test_other_parts_of_a_date(text):
    event = read_one(pgn_game(Date=text))
    assert (event.pairings[0].day, event.findings) == (None, [])


@pytest.mark.parametrize("text", ["1987.02.31", "31 februari 1987", "soon"])
def test_a_wrong_date_is_still_an_error(text):
    assert "is not a date" in errors(read_one(pgn_game(Date=text)))[0]


def test_papis_database_is_told_to_export_the_trf():
    with pytest.raises(Refusal, match=r"Access database, such as Papi's.* TRF"):
        read_file("access-header-only.papi")


CUT = (FILES / "name-cut-inside-a-letter.trf").read_bytes()


@pytest.mark.parametrize("second", ["Bös", "Boss"])
def test_a_name_cut_inside_a_letter_costs_that_letter(second):
    event = read_one(CUT.replace("Bös".encode(), second.encode()))
    names = [entrant.name for entrant in event.entrants]
    assert names[1:3] == [f"{second}, Jan", "Van den Driessche-Lefebvre, Andr"]
    assert (len(event.pairings), event.findings, encoding_used(CUT)) == (2, [], None)


def test_a_last_letter_in_windows_1252_is_not_taken_for_a_cut_one():
    name = "Van den Driessche-Lefebvre, André"
    event = read_one(trf(player(1, name, "2 w 1"), player(2, BRAM, "1 b 0")).encode("cp1252"))
    assert event.entrants[0].name == name


@pytest.mark.parametrize("padding", [32, 27], ids=["by characters", "by bytes"])
def test_a_teams_name_may_be_padded_either_way(padding):
    lines = player(1, ANNA, "2 w 1"), player(2, BRAM, "1 b 0")
    event = read_one(trf(*lines, f"013 {'Ладья 2':{padding}}   2    1"))
    assert [(each.team, each.board) for each in event.entrants] == [("Ладья 2", 2), ("Ладья 2", 1)]


def test_the_old_belgian_report():
    event = read_file("old-belgian-report.998")
    assert games(event) == {(1, "De Wolk, Teun", "Moerbei, Lies", 2, 0, True)}
    assert [(e.member_id, e.club, e.federation, e.rating) for e in event.entrants] == [
        ("1", "627", "BEL", 1500),
        ("3", "402", "BEL", 1600),
    ]
    assert (event.name, event.pairings[0].day) == ("Interclubs test 2015", date(2015, 9, 27))
    assert event.findings == []


def old_report(title, headings, *rows, wins=1):
    lines = [title, f"\x0000  3 22015092720151011+{wins}=2-1"]
    lines.append(f" N° Nom                       Matr. Clb Nat  ELO {headings}")
    for number, (name, member_id, rest) in enumerate(rows, 1):
        lines.append(f"{number:3} {name:25} {member_id:5} 627 {'':3} 0000 {rest}")
    return "\r\n".join(lines).encode("cp1252")


def test_an_old_report_with_several_rounds():
    rows = (
        (ANNA, 11, "  2 N 5   3 B 1"),
        (BRAM, 12, "  1 B 5   0 - -"),
        ("Noé", 13, "  0 - -   1 N 0"),
    )
    event = read_one(old_report("Tournoi: Cup", " 150927  151011", *rows))
    assert games(event) == {(1, BRAM, ANNA, 1, 1, True), (2, ANNA, "Noé", 2, 0, True)}
    assert (event.pairings[1].day, event.findings) == (date(2015, 10, 11), [])


def test_an_old_league_round_has_its_number_and_shows_missing_games():
    rows = (ANNA, 11, "  2 B 1"), (BRAM, 12, "  1 N 0")
    event = read_one(old_report("Tournoi: Interclubs - Ronde: 3", " 150927", *rows, wins=2))
    assert [(game.round, game.day) for game in event.pairings] == [(3, date(2015, 9, 27))]
    assert "announces 2 wins and lists 1" in warnings(event)[0]


def test_an_old_report_with_two_lines_for_each_game():
    rows = [(ANNA, 11, "  2 B 1 \0 27/09/2015 Cup-1"), (BRAM, 12, "  1 N 0 \0 27/09/2015 Cup-1")]
    rows += [(BRAM, 12, "  4 B 5 \0 11/10/2015 Cup-1"), (ANNA, 11, "  3 N 5 \0 11/10/2015 Cup-1")]
    event = read_one(old_report("Tournoi(s) :\r\n   Cup-1", "Adv C R   Date", *rows))
    assert games(event) == {(None, ANNA, BRAM, 2, 0, True), (None, BRAM, ANNA, 1, 1, True)}
    assert [game.day for game in event.pairings] == [date(2015, 9, 27), date(2015, 10, 11)]
    assert (event.name, len(event.entrants), event.findings) == ("Cup-1", 2, [])


@pytest.mark.parametrize(
    ("old", "new", "cause"), [(b"2 B 1", b"2 B 7", "“2 B 7” is not"), (b"627 BEL", b"", "lacks")]
)
def test_a_fault_in_an_old_report_has_its_line(old, new, cause):
    found = errors(read_one((FILES / "old-belgian-report.998").read_bytes().replace(old, new)))
    assert found[0].startswith("Line 5") and cause in found[0]
