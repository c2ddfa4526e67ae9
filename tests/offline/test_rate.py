import csv
import os
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.management import CommandError

from tests.shared import shared_path

GAMES = "date,white,black,result,white_rating,black_rating\n"
PAIR = "id,name,rating,games\n1,An Aerts,1500,99\n2,Bo Baert,1500,150\n"


def test_the_real_quarter(rate):
    case = shared_path("rules", "cases", "kbsb_2022_04")
    printed = rate(
        case / "games.csv", players=case / "players.csv", rules="kbsb-practice", day="2022-04-01"
    )
    rows = csv.DictReader((case / "expected.csv").read_text().splitlines())
    expected = {row["id"]: f"{row['rating'] or '-'} {row['games']}" for row in rows}
    assert len(expected) == 2818
    assert printed.columns("rating", "games") == expected
    assert "2022-03-31: 880," in printed.warnings


def test_a_list_with_a_guest_a_forfeit_and_an_idle_member(rate):
    printed = rate(
        GAMES
        + "2025-02-01,1,Gust,1-0,2000,1800\n2025-02-02,1,Gil,1/2-1/2,,1650\n"
        + "2025-02-03,Gal,1,1-0,2200,\n2025-02-04,1,2,1-0F,,",
        players="id,name,club,rating,games\n2,=1+1,,,\n1,An,401,1700,150",
    )
    assert [line.split(",")[:10] for line in printed.text.splitlines()[1:]] == [
        ["1", "1", "An", "401", "1712", "12", "153", "3", "C", "established"],
        ["", "2", "'=1+1", "", "", "", "0", "0", "", "unrated"],
    ]
    assert "3 (Gust; Gil; Gal)" in printed.warnings


def test_games_count_by_date_whatever_the_order_of_the_files(rate):
    """Game 100 has K 32 and game 101 K 24: 1500 + 16 − 12."""
    win, loss = GAMES + "2025-01-05,1,2,1-0", GAMES + "2025-02-05,1,2,0-1"
    assert rate(loss, win, players=PAIR).columns("rating")["1"] == "1504"
    assert rate(win, loss, players=PAIR).columns("rating")["1"] == "1504"


def test_provisional_totals_and_the_class_survive_being_fed_back(rate):
    wins, losses = "2025-01-05,1,G,1-0,,1500\n" * 6, "2025-04-05,1,G,0-1,,1500\n" * 4
    first = rate(GAMES + wins, players="id,name,rating,games,class\n1,An,,,\n2,Bo,1500,99,A")
    second = rate(GAMES + losses, players=first.text, day="2025-05-01")
    assert second.columns("rating", "games", "status", "class") == {
        "1": "1572 10 provisional D",
        "2": "1500 99 established A",
    }


def test_lapsed_members_are_rated_unlisted_and_future_members_are_guests(rate):
    players = (
        "id,name,rating,games,member_from,member_until,fide_rating\n"
        "1,An,1500,150,,2025-04-01,1800\n2,Bo,1500,150,,2025-03-31,\n3,Cis,1500,150,2025-04-02,,"
    )
    games = GAMES + "2025-02-01,1,2,1-0,,\n2025-02-02,1,3,1-0,,1700"
    members = rate(games, players=players)
    assert members.columns("rating") == {"1": "1530"}
    assert "not members on 2025-04-01: 2." in members.warnings
    everyone = rate(games, players=players, flags=["--everyone"])
    assert "Left out" not in everyone.warnings
    assert everyone.columns("rank", "rating", "member_from", "member_until", "fide_rating") == {
        "1": "1 1530 - 2025-04-01 1800",
        "2": "- 1488 - 2025-03-31 -",
        "3": "- 1500 2025-04-02 - -",
    }


def test_the_rating_date_itself_is_outside_the_period(rate):
    games = GAMES + "2025-01-01,1,2,1-0\n2025-03-31,1,2,1-0\n2025-04-01,1,2,1-0"
    printed = rate(games, players=PAIR)
    assert printed.columns("period_games") == {"1": "3", "2": "3"}
    assert "2025-01-01 to 2025-03-31: 1," in printed.warnings
    assert "2025-03-01 to 2025-03-31: 2," in rate(games, flags=["--calendar", "monthly"]).warnings


def test_games_without_dates_and_a_repeated_file_are_told_of(rate):
    printed = rate(*["white,black,result\n1,2,1-0"] * 2, players=PAIR)
    assert "count as played on 2025-03-31" in printed.warnings
    assert "Both are rated" in printed.warnings


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "glicko"}, "Choose from: kbsb"),
        ({"flags": ["--option", "speed=1"]}, "no option “speed”"),
        ({"players": "id,name,rating\n1,An,17000"}, r"players\.csv: Line 2: .*17000"),
        ({"flags": ["--players", "missing.csv"]}, r"Cannot read missing\.csv"),
    ],
)
def test_refusals(rate, options, message):
    with pytest.raises(CommandError, match=message):
        rate(GAMES + "2025-02-01,1,2,1-0", **options)


def test_one_bad_row_refuses_the_period(rate):
    with pytest.raises(CommandError, match=r"results0\.csv: Line 3: “5-0” is not a result"):
        rate(GAMES + "2025-02-01,1,2,1-0\n2025-02-01,1,2,5-0", players=PAIR)


@pytest.mark.processes
def test_the_list_is_utf_8_in_any_locale(tmp_path):
    games = tmp_path / "games.csv"
    games.write_text(GAMES + "2025-02-01,Иван,Zoë,1-0", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "manage.py", "rate", "--rules", "kbsb", "--date", "2025-04-01", games],
        cwd=settings.BASE_DIR,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert ",Иван," in done.stdout.decode()


def test_a_surname_is_found_with_or_without_its_spaces(rate):
    players = 'id,name,rating,games\n1,"De Smet, Jan",1500,150\n2,"Vandam, Els",1500,150\n'
    printed = rate(GAMES + "2025-02-01,Jan Desmet,Els Van Dam,1-0,,", players=players)
    assert printed.columns("rating") == {"1": "1512", "2": "1488"}  # 24 × (1 − 0.50)


def test_results_of_another_game_are_told_of(rate):
    printed = rate(GAMES + "2025-02-01,1,2,2-0,,", players=PAIR)
    assert "look like draughts results, which kbsb is not made for" in printed.warnings


def test_names_that_rest_on_a_guessed_encoding_are_shown_with_each_files_flag(rate, tmp_path):
    players, games = tmp_path / "members.csv", tmp_path / "games.csv"
    players.write_bytes(PAIR.replace("An Aerts", "Zoë Müller").encode("cp1252"))
    games.write_bytes((GAMES + "2025-02-01,Zoë Müller,2,1-0,,").encode("cp1252"))
    warnings = rate(games, players=players).warnings
    assert warnings.count("Check these names: Zoë; Müller.") == 2
    assert "give --players-encoding," in warnings
    assert "give --encoding," in warnings
