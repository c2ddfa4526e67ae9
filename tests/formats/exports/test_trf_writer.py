from collections import Counter
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.formats.event import Bye, Entrant, Event, Pairing
from ratings.formats.exports.trf import write_trf
from ratings.words import Refusal
from tests.formats.reports import read_one

FIRST, LAST = date(2025, 3, 15), date(2025, 3, 16)


def test_every_field_is_in_its_columns():
    zoe = Entrant("Müller, Zoë", "77", "900001", "", 2010, 1990, "F", "GER", "WFM")
    zoe.fide_rating = 1985
    event = Event("games", "Café\r\n001 Open", "Liège", FIRST, LAST, "swiss", arbiter="Ann 900009")
    event.entrants = [zoe, Entrant("Bosch, Bram", member_id="78"), Entrant(member_id="79")]
    event.pairings = [Pairing(1, 0, 1, 1, True, 1, FIRST), Pairing(0, 2, 2, 0, False, 2, LAST)]
    event.byes = [Bye(2, 1, 2)]
    lines = write_trf(event, "BEL").decode("ascii").split("\r\n")
    assert lines[:5] == [
        "012 Cafe 001 Open",
        "022 Liege",
        "032 BEL",
        "042 2025/03/15",
        "052 2025/03/16",
    ]
    assert lines[11] == "132" + " " * 88 + "25/03/15  25/03/16"
    assert [line[:47].rstrip() for line in lines[13:16]] == [
        "001    1 w wf Muller, Zoe",
        "001    2      Bosch, Bram",
        "001    3      Player 3",
    ]
    assert [line[47:] for line in lines[13:16]] == [
        " 1985 GER      900001 1990/00/00  1.5    1     2 b =     3 w +",
        "                                  0.5    3     1 w =  0000 - Z",
        "                                  1.0    2  0000 - U     1 b -",
    ]
    assert (lines[6], lines[12], lines[-1]) == ("072 1", "172 BEL OTHER", "")
    assert lines[16][:8] + lines[16][47:68] == "BEL    1 2010 GER          77"


def test_teams_are_listed_in_board_order():
    entrants = [Entrant("A a", team="Rooks", board=2), Entrant("B b", team="Rooks", board=1)]
    written = write_trf(Event("trf", system="swiss", entrants=[*entrants, Entrant("C", club="X")]))
    assert b"082 1\r\n092 Team: Swiss-System\r\n" in written
    assert written.endswith(b"013 Rooks" + b" " * 27 + b"   2    1\r\n")


def test_a_league_whose_teams_are_unknown_is_no_team_event():
    assert b"082 0\r\n092 League\r\n" in write_trf(Event("games", system="league"))


@pytest.mark.parametrize(
    ("known", "comment"),
    [
        ((False, False, False), "in all games"),
        ((True, False, True), "round 1, White 4"),
        ((True, True, False), "round 2, White 1"),
    ],
)
def test_colours_are_always_given_and_those_made_up_stay_unknown(known, comment):
    event = Event("games", entrants=[Entrant(f"Name {n}") for n in "abcd"])
    event.pairings = [
        Pairing(white, black, 2, 0, round=round_, colours_known=is_known)
        for (white, black, round_), is_known in zip(
            [(0, 1, 1), (3, 2, 1), (0, 2, 2)], known, strict=True
        )
    ]
    written = write_trf(event)
    assert b"   2 w 1     3 w 1\r\n" in written
    assert f"\r\n### Colours not reported, and made up: {comment}\r\n".encode() in written
    assert tuple(game.colours_known for game in read_one(written).pairings) == known


def test_placings_are_refused():
    with pytest.raises(Refusal, match="more than two players"):
        write_trf(Event("placings", pairings=[Pairing(0, 1, 2, 0, table=1)]))


@st.composite
def pairings(draw):
    white, black = draw(st.permutations(range(5)))[:2]
    result = draw(
        st.sampled_from([(2, 0, True), (1, 1, True), (0, 2, True), (2, 0, False), (0, 0, False)])
    )
    round_ = draw(st.sampled_from([None, 1, 2, 4]))
    day = draw(st.sampled_from([FIRST, LAST])) if round_ is None else FIRST if round_ < 3 else LAST
    return Pairing(white, black, *result, round_, day)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(pairings(), min_size=1, max_size=12))
def test_it_reads_back_the_same_whatever_the_rounds(games):
    entrants = [Entrant(f"Name {n}", f"M{n}", f"90{n}", rating=n * 500 or None) for n in range(5)]
    back = read_one(
        write_trf(Event("games", "Cup", "", FIRST, LAST, entrants=entrants, pairings=games), "BEL")
    )

    def facts(games):
        return Counter(
            (g.white, g.black, g.white_score, g.black_score, g.played, g.day) for g in games
        )

    assert facts(back.pairings) == facts(games)
    assert [(e.name, e.member_id, e.unsure_id, e.rating) for e in back.entrants] == [
        (e.name, e.member_id, e.fide_id, e.rating) for e in entrants
    ]
    assert back.findings == []
