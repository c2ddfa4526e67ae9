"""Whether a game was played, by whom, when and at what rating: certain, or warned of."""

import pytest

from tests.formats.reports import (
    ANNA,
    BRAM,
    CLEO,
    DIRK,
    games,
    match_files,
    pgn_game,
    player,
    read_file,
    read_one,
    swar,
    trf,
    warnings,
)


def results(event):
    return [(game.white_score, game.black_score, game.played) for game in event.pairings]


def test_a_penalty_is_played_with_the_same_warning_in_every_format():
    event = read_file("penalty-half-zero.pgn")
    assert results(event) == [(2, 0, True), (1, 0, True)]
    assert "gives less than a whole point" in warnings(event)[0]
    texts = (
        trf(player(1, ANNA, "2 w ="), player(2, BRAM, "1 b 0")),
        pgn_game(result="1/2-0"),
        f"white;black;result\n{ANNA};{BRAM};½-0\n",
        f"No;Name;R1\n1;{ANNA};2w½\n2;{BRAM};1b0\n",
    )
    events = list(map(read_one, texts))
    assert [results(event) for event in events] == [[(1, 0, True)]] * 4
    assert len({str(finding.cause) for event in events for finding in event.findings}) == 1
    assert all(len(warnings(event)) == 1 for event in events)


def test_a_game_of_one_move_is_not_played():
    event = read_file("one-move-game.pgn")
    assert results(event) == [(2, 0, True), (2, 0, False)]
    assert warnings(event)[0].startswith("Line 11: This game ended before both players had moved")


@pytest.mark.parametrize(
    ("moves", "termination", "played", "warning"),
    [
        ("1. e4 e5", None, True, ""),
        ("1.e4 {[%clk 1:30:00]} 1...e5", None, True, ""),
        (f"1. e4 (1. d4 {'d5 2. c4 e6 ' * 9}) e5", None, True, ""),
        ("1. e4 $1 (1. d4 d5 (1... Nf6))", None, False, "before both players had moved"),
        ("1. e4 Black absent", None, False, "before both players had moved"),
        ("1. 32-28", None, False, "before both players had moved"),
        ("", "abandoned", False, "before both players had moved"),
        ("{White wins by default}", None, False, "before both players had moved"),
        ("1. e4 e5", "abandoned", True, ""),
        ("1. e4 e5", "Forfeit on time", True, ""),
        ("1. e4 e5", "forfeit", True, "rated because both players moved"),
        ("1. e4 e5", "unplayed", False, "though it has moves"),
        ("", "Black forfeits", False, ""),
        ("1. e4", "default", False, ""),
        ("", None, True, ""),
    ],
)
def test_moves_and_termination_tell_whether_a_game_was_played(moves, termination, played, warning):
    event = read_one(pgn_game(moves=f"{moves} 1-0", Termination=termination))
    assert results(event) == [(2, 0, played)]
    assert [warning in each for each in warnings(event)] == [True] * bool(warning)


def test_a_double_zero_with_moves_may_be_a_penalty():
    assert "though it has moves" in warnings(read_one(pgn_game(result="0-0")))[0]
    assert read_one(pgn_game(result="+/-")).findings == []


def test_a_result_without_moves_among_whole_games_may_be_a_forfeit():
    event = read_one(pgn_game() + pgn_game(CLEO, moves="1-0"))
    assert results(event) == [(2, 0, True)] * 2
    assert warnings(event)[0].startswith("Line 10: Some games have a result but no moves (1 in")


def test_a_dummy_that_plays_is_warned_of():
    assert "lacks a player's name" in warnings(read_one(pgn_game() + pgn_game(CLEO, "Vrij")))[0]
    rows = [player(1, ANNA, "2 w 1", "3 w 0"), player(2, BRAM, "1 b 0")]
    event = read_one(trf(*rows, player(3, "Vrij", "", "1 b 1")))
    assert "Number 3 is taken for a dummy" in warnings(event)[0]


def test_an_empty_last_round_is_no_round():
    event = read_file("empty-extra-round.trf")
    assert (len(event.pairings), event.byes, event.findings) == (6, [], [])


def test_absences_stay_in_the_rounds_that_were_held():
    event = read_one(
        trf(
            player(1, ANNA, "0000 - Z", "2 w 1", "0000 - Z"),
            player(2, BRAM, "0000 - Z", "1 b 0", "0000 - Z"),
            player(3, CLEO, "0000 - Z", "0000 - Z", "0000 - Z"),
        )
    )
    assert [(bye.entrant, bye.round) for bye in event.byes] == [(2, 2)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (pgn_game() + pgn_game(CLEO, Date="2025.??.??"), 1),
        (trf(header="042 2025/03/15\n052 2025/03/22\n132" + " " * 88 + "25/03/15\n"), 2),
        (trf(header="042 2025/03/01\n052 2025/03/31\n"), 4),
        (trf(header="042 2025/03/01\n052 2025/03/30\n"), 0),
        (trf(header="042 2025/03/15\n052 2025/03/15\n132" + " " * 88 + "25/03/15\n"), 0),
        (swar(), 0),
    ],
)
def test_games_that_take_the_last_day_are_warned_of_where_it_matters(text, count):
    told = [f"Games without a date: {count}." in each for each in warnings(read_one(text))]
    assert told == [True] * bool(count)


def test_a_table_of_signs_has_wins_and_not_forfeits():
    grid = f"No;Name;1;2;3\n1;{ANNA};x;+;=\n2;{BRAM};-;x;+\n3;{CLEO};=;-;x\n"
    event = read_one(grid)
    assert [game.played for game in event.pairings] == [True] * 3
    assert "+ is read as a win" in warnings(event)[0]
    event = read_one(grid.replace("=", "½"))
    assert (sum(game.played for game in event.pairings), event.findings) == (1, [])


def by_start_number(*cells):
    """Both the places and the start numbers give pairs of rows that name each other."""
    rows = zip((1, 2, 3, 4), (2, 1, 4, 3), (ANNA, BRAM, CLEO, DIRK), cells, strict=True)
    return read_one("Rk;No;Name;R1\n" + "".join(";".join(map(str, row)) + "\n" for row in rows))


def test_results_and_colours_tell_what_the_opponents_numbers_point_at():
    event = by_start_number("4w1", "3w½", "2b0", "1b½")
    assert games(event) == {(1, ANNA, CLEO, 2, 0, True), (1, BRAM, DIRK, 1, 1, True)}
    assert event.findings == []
    event = by_start_number("4w1", "3w1", "2b0", "1b0")
    assert "fit the places as well as the start numbers" in warnings(event)[0]


@pytest.mark.parametrize("name", match_files())
def test_several_games_of_two_players_are_a_match(name):
    event = read_one(match_files()[name])
    assert (event.system, len(event.pairings), event.findings) == ("match", 6, [])


def test_a_match_may_spell_a_name_in_two_ways():
    text = f"white;black;result\n{ANNA};{BRAM};1-0\nBram Bosch;{ANNA};1-0\n"
    assert read_one(text).system == "match"


def test_a_team_match_is_no_match():
    assert read_file("team-match.trf").system == "league"


@pytest.mark.parametrize(
    "text",
    [
        pgn_game(),
        pgn_game(WhiteTeam="Rook") + pgn_game(BRAM, ANNA, Round=2),
        "round,white,black,result\n3,1,2,1-0\n3,2,1,1-0\n",
        "white,black,result\n1,2,1-0\n2,1,1-0\n3,4,1-0\n4,3,1-0\n",
        trf(player(1, ANNA, "2 w 1", "2 b 1"), player(2, BRAM, "1 b 0", "1 w 0"), player(3, CLEO)),
        "game,player,place\n1,1,1\n1,2,2\n2,1,1\n2,2,2\n",
    ],
)
def test_what_else_is_no_match(text):
    assert read_one(text).system != "match"


def ratings_of_black(event):
    return [game.black_rating or event.entrants[game.black].rating for game in event.pairings]


def with_guest(*rows):
    lines = (f"2026-02-0{day};{day};{name};{rating};1-0\n" for day, name, rating in rows)
    return read_one("date;white;black;black_rating;result\n" + "".join(lines))


@pytest.mark.parametrize("second", ["Novak, Eva", "novak eva", "Eva Novák"])
@pytest.mark.parametrize("ratings", [(1850, ""), ("", 1850)])
def test_a_rating_given_once_holds_in_every_game(second, ratings):
    event = with_guest((1, "Novak, Eva", ratings[0]), (2, second, ratings[1]))
    assert [event.entrants[game.black].rating for game in event.pairings] == [1850, 1850]
    assert event.findings == []


def test_a_rating_given_once_holds_in_a_pgn():
    assert ratings_of_black(read_one(pgn_game() + pgn_game(CLEO, BlackElo=1850))) == [1850, 1850]


def test_of_several_ratings_a_game_takes_the_last_before_it():
    event = with_guest(
        (5, CLEO, ""), (4, CLEO, 1900), (3, CLEO, ""), (2, CLEO, 1850), (1, CLEO, "")
    )
    assert ratings_of_black(event) == [1900, 1900, 1850, 1850, 1850]
    assert f"none in others: {CLEO}." in warnings(event)[0]


def test_namesakes_with_ids_of_their_own_keep_their_own_ratings():
    rows = f"1;{CLEO};11;1850;1-0\n2;{CLEO};12;;1-0\n3;{CLEO};;;1-0\n"
    event = read_one("white;black;black_fide_id;black_rating;result\n" + rows)
    assert ratings_of_black(event) == [1850, None, None]
