import re
from io import StringIO

import pytest
from django.core.management import call_command

from ratings.formats.limits import NO_LIMITS
from ratings.lab.old_list import read_old_list
from ratings.lab.past import Past
from ratings.lab.studies.moving_in import study_moving_in
from ratings.lists.publish.missed_games import EVERY_GAME, rate_missed_games
from ratings.words import Refusal
from tests.builders import APRIL, member, open_with, play
from tests.lab.simulation import rows_of, said
from tests.shared import shared_path

pytestmark = pytest.mark.slow
ON_EDGE = "A rating on an edge has the higher band's K: yes"
SPLIT = "A change beyond an edge is made with that band's K: yes"


def compared(rating_list, text, day=APRIL):
    members = read_old_list(text.encode(), "old.csv", NO_LIMITS)
    return study_moving_in(Past.up_to(rating_list, day), members)


def test_the_real_quarter_points_to_the_federations_practice(national):
    case, quiet = shared_path("rules", "cases", "kbsb_2022_04"), {"stdout": StringIO()}
    opening = ["--list", "national", "--date", "2022-01-01"]
    call_command("import_players", str(case / "players.csv"), *opening, **quiet)
    call_command("import_results", str(case / "games.csv"), "--accept", stderr=StringIO(), **quiet)
    rate_missed_games(national, EVERY_GAME, None)

    document = compared(national, (case / "expected.csv").read_text(), APRIL.replace(year=2022))
    assert "Players who differ in rating or game count: 268 of 2818." in said(document)
    assert "Under kbsb-practice, every player agrees." in said(document)
    differences = rows_of(document, "differences")
    assert len(differences) == 268
    named = {each for row in differences for each in re.split(" [+|] ", row["explained_by"])}
    assert any(" + " in row["explained_by"] for row in differences)
    assert not any(row["spoils"] for row in rows_of(document, "options"))
    # No player of this quarter needs the fifth option, on ratings that lie exactly on an edge.
    assert named == {
        SPLIT,
        "Raise a start value to the floor at once: no",
        "When rating again, keep the result nearer the old rating: yes",
        "Count opponents who become established in the same period: yes",
    }


def test_each_player_gets_the_options_that_explain_them_or_none(national):
    names = ("On the edge", "Off the edge", "Mistyped", "Agrees", "Left out")
    on_edge, crossing, *others = players = [member(name) for name in names]
    open_with(national, {each: {"rating": 2000, "games": 400} for each in players})
    play(on_edge, 2000, 2)  # K is 16 as written and 12 in practice: 2008 or 2006.
    play(crossing, 2000, 0)  # 1992 as written, and 1994 on the higher band's K alone.

    document = compared(national, "Old list\n\nID;Elo\n1;2006\n2;1994\n3;2001\n4;2000\n99;1500\n")
    why = {row["player"]: row["explained_by"] for row in rows_of(document, "differences")}
    assert why == {
        others[0].pk: "unexplained",
        on_edge.pk: f"{ON_EDGE} | {SPLIT}",
        crossing.pk: ON_EDGE,
    }
    closest = f"The closest to the old system is {ON_EDGE}. Players who then differ: 1."
    assert closest in said(document)
    assert rows_of(document, "only_ours") == [{"player": others[2].pk, "rating": 2000}]
    assert rows_of(document, "only_theirs") == [{"line": "8"}]


def test_a_list_that_agrees_says_so(club, national):
    output = StringIO()
    call_command("export_list", "--list", "national", "--date", str(APRIL), stdout=output)
    assert said(compared(national, output.getvalue())) == [
        "All players agree with the old system: 2."
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\n1,Sam\n", "No ratings were found"),
        ("who,what\n1,2\n", "No ratings were found"),
        ("id,rating\n1,1500\n1,1600\n", "Line 3: The id 1 is also on line 2"),
        ("id,rating\n1,strong\n", "Line 2: .*strong"),
        ("id,rating\n1,strong\n2,1500\n,1400\n", "Line 2: .*\nLine 4: Each player needs an id"),
        ("id,rating\n77,1500\n", "No id in this file is on our list"),
    ],
)
def test_a_file_that_cannot_be_compared_is_refused(club, national, text, cause):
    with pytest.raises(Refusal, match=cause):
        compared(national, text)


def test_it_points_to_games_from_before_the_opening(national):
    player = member("Aerts, Ann", "1")
    open_with(national, {player: 1700})
    play(player, 1700, day=APRIL.replace(year=2023))
    document = compared(national, "id,name,rating,games\n1,Ann,1712,151\n")
    assert any("before the opening are not rated here: 1." in each for each in said(document))
