"""What a file settles holds through `rate` and through the database alike."""

from datetime import date
from io import StringIO

import pytest
from django.core.management import call_command

from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from tests.builders import entry, member, open_with
from tests.formats.reports import match_files, pgn_game, player, trf

FEBRUARY, MARCH = date(2026, 2, 1), date(2026, 3, 1)
PLAYERS = (
    'id,name,rating,games\n1,"Aerts, Jan",1900,100\n2,"Bos, Jan",1900,100\n10,"Nieuw, Nina",,\n'
)
GUEST = """date,white,black,black_rating,result
2026-02-07,1,"Novak, Eva",1850,1-0
2026-02-07,2,"Novak, Eva",,1-0
"""


@pytest.fixture
def published(national, tmp_path):
    """The ratings of players 1, 2 and 10 after a file is imported and March is published."""

    def run(text):
        rating_list = set_list("national", rules="fide", calendar="monthly")
        players = [member("Aerts, Jan", "1"), member("Bos, Jan", "2"), member("Nieuw, Nina", "10")]
        open_with(rating_list, dict.fromkeys(players[:2], 1900), FEBRUARY)
        (tmp_path / "games").write_text(text, encoding="utf-8")
        flags = ("--accept", "--date", "2026-02-06")
        call_command(
            "import_results", tmp_path / "games", *flags, stdout=StringIO(), stderr=StringIO()
        )
        publish(rating_list, MARCH)
        return [entry(rating_list, MARCH, each).rating for each in players]

    return run


def rated(rate, text):
    printed = rate(text, players=PLAYERS, rules="fide", day=str(MARCH), flags=["--everyone"])
    return printed.columns("rating")


@pytest.mark.parametrize("name", match_files())
def test_fide_does_not_rate_a_match_with_an_unrated_player(rate, published, name):
    assert rated(rate, match_files()[name]) == {"1": "1900", "2": "1900", "10": "-"}
    assert published(match_files()[name]) == [1900, 1900, None]


def test_the_same_games_in_a_larger_event_give_a_first_rating(rate):
    # 2½ of 6 against 1900, with two draws against 1800: 1875 on average, and 44 % is 43 less.
    assert rated(rate, match_files()["table"] + "2026-02-07,2,Guest,1-0\n")["10"] == "1832"


def test_a_guests_rating_counts_in_both_games(rate, published):
    # 50 points ahead expects 0.57, and 20 × 0.43 is 8.6.
    assert rated(rate, GUEST) == {"1": "1909", "2": "1909", "10": "-"}
    assert published(GUEST) == [1909, 1909, None]


@pytest.mark.parametrize(
    ("marks", "ratings"), [("=0", [1900, 1890]), ("0=", [1890, 1900]), ("00", [1890, 1890])]
)
def test_a_penalty_rates_each_player_on_their_own_score(rate, published, marks, ratings):
    # Equals expect half a point, and K is 20.
    text = trf(
        player(1, "Aerts, Jan", f"2 w {marks[0]}"),
        player(2, "Bos, Jan", f"1 b {marks[1]}"),
        header="012 Cup\n052 2026/02/07\n",
    )
    assert [int(rated(rate, text)[key]) for key in "12"] == ratings
    assert published(text)[:2] == ratings


def test_rate_says_when_it_takes_the_first_day_for_every_game(rate):
    printed = rate(pgn_game(Date=None, EventDate="2025.03.15"))
    assert "Games with no date count as played on" in printed.warnings
