"""Expected speeds are worked by hand: all periods plus 60 increments, against 10 and 60 minutes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.formats.parsing.time_controls import speeds_of_time_control

STANDARD = """
40 moves in 2 hours + 30 minutes to finish
1 hour 30 minutes
1h30 pour 40 coups + 15 min + 30 sec
40/120, 30 min
40/120, 60
90'+30"
90’ + 30’’
90′+30″
G/90;+30
G/60 d5
G/55;d5
40/2, SD/1
40/2, 20/1, G/30
40/90, SD/30; inc 30
90+30
90/40 + 15 + 30
120
180+30
1:30 + 10 from move 1
1:30:00 + 30s
90:00
1u30 + 30s per zet
1 uur 45 min voor 40 zetten, daarna 15 minuten
1,5 uur p.p.p.p.
1½ uur
1 1/2 hours
anderhalf uur
two hours each
2 uur voor 40 zetten + 30 min uitvluggeren
40 zetten in 2 uur, daarna 30 minuten k.o.
40 coups en 1h30 puis 30 mn avec 30 s par coup
2 Std. für 40 Züge + 30 Min. für den Rest der Partie
90 Minuten/40 Züge + 30 Minuten + 30 Sekunden pro Zug ab dem 1. Zug
eine Stunde
1h
45 min + 15 sec
45 min + 30 sec from move 1
50+10
30 moves in 45 minutes, then 15 minutes
30 min + 30 min
5400 sec + 30 sec
5400+30
40/7200:3600
40/6000+30:20/3000+30:1500+30
100'x40mm + 50'x20mm + 30" from move 1
90'/40 + 30'/end + 30"/move from move 1
90 min avec incrément de 30"
90 min with incr. 30"
90 minutes plus 30 sec plus 30 min after 40 moves
All moves in 90 minutes, plus 10 seconds per move
Standard: 90 minutes with 30 second increment from move 1
Standard
10 min + 1 min per move
90 minutos + 30 segundos por jugada
"""
RAPID = """
15+10
15 + 10
15/10
25
15' + 10"
15 minutes plus 10 sec per move
10 min + 1 sec
10+5
G/25 d5
G/30
59 min
45 min + 14 sec
2 x 20 min
25-minute games
een half uur per speler
20 minuten per persoon per partij
15 Min. + 5 Sek./Zug
12 mn + 3 s/coup
15m+10s
0:25
0h25
15:00
900+10
600+5
20 moves in 15 min + 10 min
Rapid
Schnellschach 15 min
"""
BLITZ = """
3+2
3/2
2+1
5
10 min
5 min + 5 sec
3 min + 2 sec inc
3'2''
3m2s
G/5 d0
5:00
180+2
300
Blitz 5+3
snelschaak
"""


def speeds(text, in_seconds=False):
    return " ".join(sorted(speeds_of_time_control(text, in_seconds)))


@pytest.mark.parametrize(
    ("speed", "texts"), [("standard", STANDARD), ("rapid", RAPID), ("blitz", BLITZ)]
)
def test_a_whole_time_control_settles_the_speed(speed, texts):
    read = {text: speeds(text) for text in texts.strip().splitlines()}
    assert {text: found for text, found in read.items() if found != speed} == {}


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("40 moves in 30 min", "rapid standard"),
        ("40/30", "blitz rapid standard"),
        ("2 timmar + 30 min", "blitz rapid standard"),
        ("ett par timmar + 30 min", "rapid standard"),
        ("2 ore + 15 minuti", "blitz rapid standard"),
        ("15 min or 90 min", "rapid standard"),
        ("90 min, 5 min", "blitz rapid standard"),
        ("+ 30 sec", "blitz rapid standard"),
        ("40 moves", "blitz rapid standard"),
        ("50 min + 30 sec from move 61", "rapid standard"),
        ("60 moves in 45 min, then 15 min", "rapid standard"),
        ("180", "blitz standard"),
        ("2", "blitz standard"),
        ("1.30", "blitz standard"),
        ("1.30 + 30", "blitz rapid standard"),
        ("2 + 30 min", "blitz rapid standard"),
        ("Rapid 90+30", "rapid standard"),
        ("15 min" + " each" * 50 + " + 2 hours", "rapid standard"),
    ],
)
def test_a_time_control_that_is_partly_understood_leaves_speeds_open(text, left):
    assert speeds(text) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("180", "blitz"),
        ("180+2", "blitz"),
        ("600", "blitz"),
        ("600+1", "rapid"),
        ("3599", "rapid"),
        ("3600", "standard"),
        ("1800+30", "standard"),
        ("40/5400+30:1800+30", "standard"),
        ("40/9000", "standard"),
        ("40/1500", "rapid standard"),
        ("W300-B240", "blitz"),
        ("90+30", "standard"),
        ("15+10", "rapid"),
        ("3+2", "blitz"),
        ("60+0", "blitz standard"),
        ("120+1", "blitz standard"),
        ("*180", "blitz rapid standard"),
        ("G/90", "standard"),
        ("G/25", "rapid"),
    ],
)
def test_a_field_in_seconds_may_hold_minutes(text, left):
    assert speeds(text, in_seconds=True) == left


@pytest.mark.parametrize("text", ["", "?", "-", "0", "moves/time, increment"])
def test_a_text_without_a_time_is_no_hint(text):
    assert speeds(text) == ""


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0149/:+.,'\" ½x", "h", "min", "s", "moves", "40"]), max_size=12))
def test_any_text_can_be_read(pieces):
    assert speeds_of_time_control("".join(pieces)) <= {"standard", "rapid", "blitz"}
