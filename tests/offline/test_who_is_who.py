import pytest
from django.core.management import CommandError

from tests.shared import shared_path

GAMES = "date,white,black,result,white_rating,black_rating\n"
WITH_IDS = "date,white_id,white,black_id,black,result\n"
PLAYERS = """id,name,rating,games,fide_id,birth_year
1,"Aerts, Zoë",1500,150,2,1990
2,"Baert, Bo",1500,150,1,
B3,"Maes, Jan",1500,150,,
4,"Maes, Jan",1500,150,,
"""


def trf(white, white_id, black, black_id, born=""):
    def line(number, name, player_id, points, game):
        return (
            f"001 {number:4}      {name:33} 1500 BEL {player_id:>11} {born:10} "
            f"{points:4} {number:4}  {game}\n"
        )

    return (
        "012 Open\n042 2025/02/01\n052 2025/02/01\n"
        + line(1, white, white_id, 1.0, "   2 w 1")
        + line(2, black, black_id, 0.0, "   1 b 0")
    )


def changes(printed):
    return {key: value for key, value in printed.columns("change").items() if value != "0"}


@pytest.mark.parametrize(
    "results",
    [
        GAMES + "2025-02-01,ZOE AERTS,bo baert,1-0",
        trf("Aerts, Zoe", 1, "Baert, Bo", 2),
        trf("Aerts, Zoe", 2, "Baert, Bo", 1),
        trf("Aerts, Zoe", 77, "Baert, Bo", ""),
    ],
    ids=["names", "member ids", "FIDE ids", "ids of neither kind"],
)
def test_members_are_found(rate, results):
    assert changes(rate(results, players=PLAYERS)) == {"1": "12", "2": "-12"}


def test_a_name_is_also_tried_as_an_id(rate):
    assert changes(rate(GAMES + "2025-02-01,B3,4,1-0", players=PLAYERS)) == {"B3": "12", "4": "-12"}


@pytest.mark.parametrize(
    ("results", "message"),
    [
        (GAMES + "2025-02-01,Jan Maes,1,1-0", "Line 2: Several players are called Jan Maes: B3, 4"),
        (GAMES + "2025-02-01,Bo Baert,2,1-0", "Line 2: Bo Baert and 2 are one player"),
        (trf("Aerts, Zoe", 1, "Baert, Bo", 4), "Line 5: Baert, Bo has the id of Maes, Jan"),
    ],
)
def test_nothing_is_guessed(rate, results, message):
    with pytest.raises(CommandError, match=message):
        rate(results, players=PLAYERS)


def test_a_namesake_of_another_age_is_a_guest(rate):
    printed = rate(trf("Aerts, Zoe", "", "Baert, Bo", "", born="2015"), players=PLAYERS)
    assert changes(printed) == {"2": "-12"}
    assert "Aerts, Zoe has another id or year of birth than player 1" in printed.warnings


def test_an_id_with_half_the_name_is_told_of(rate):
    printed = rate(WITH_IDS + "2025-02-01,4,Jan Peeters,2,Baert,1-0", players=PLAYERS)
    assert changes(printed) == {"4": "12", "2": "-12"}
    assert printed.warnings.count("\n") == 1
    assert "Jan Peeters is rated as Maes, Jan" in printed.warnings


def test_without_a_players_file_everyone_starts_from_the_earliest_rating(rate):
    """A rating with no count is credited with 50 games, so K is 32."""
    printed = rate(
        GAMES + "2025-03-01,Zoë Aerts,Cis,1/2-1/2,1516,1500",
        trf("Aerts, Zoe", 9, "Baert, Bo", ""),
    )
    assert printed.columns("rating", "games") == {
        "9": "1516 52",
        "Cis": "1500 51",
        "Baert, Bo": "1484 51",
    }
    assert "several ratings in the results: 1" in printed.warnings


def test_two_lines_of_a_report_are_two_people(rate):
    printed = rate(trf("Maes, Jan", "", "Maes, Jan", ""))
    assert printed.columns("rating") == {"Maes, Jan": "1516", "Maes, Jan 2": "1484"}


def test_every_real_report_gives_a_row_for_each_player(rate):
    folder = shared_path("samples")
    for line in (folder / "EXPECTED.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        name, players, _, verdict, *_ = line.split("\t")
        if verdict == "read" and players:
            assert len(rate(folder / name).columns("name")) == int(players), name


def test_a_guest_whose_name_is_close_to_a_members_is_told_of(rate):
    printed = rate(GAMES + "2025-02-01,Zoe Aarts,2,1-0", players=PLAYERS)
    assert "Zoe Aarts counts as a guest, but may be Aerts" in printed.warnings
