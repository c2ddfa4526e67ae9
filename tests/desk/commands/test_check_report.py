"""These tests have no database, so any query would fail them."""

import json

import pytest
from django.core.management import CommandError, call_command

from ratings.formats.limits import Limits
from tests.formats.reports import ANNA, BRAM, CLEO, pgn_game, trf


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "report").write_text(text, encoding="utf-8")
        call_command("check_report", tmp_path / "report", *flags)
        return capsys.readouterr()

    return run


def test_the_summary_goes_to_output_and_warnings_to_error(check):
    out, err = check(trf() + "062 5\n")
    assert out == (
        "Spring Open\n"
        "  Format:       trf\n"
        "  Dates:        2025-03-15 to 2025-03-16\n"
        "  Category:     not given\n"
        "  Players:      4\n"
        "  Games played: 4\n"
    )
    assert err.startswith("Warning: Line 8: The file announces 5 players")


def test_json_spans_the_events_and_lists_a_person_once(check):
    report = json.loads(check(pgn_game() + pgn_game(CLEO, result="+/-", Event="B"), "--json").out)
    assert [player["name"] for player in report["players"]] == [ANNA, BRAM, CLEO]
    assert [(game["event"], game["played"]) for game in report["games"]] == [(0, True), (1, False)]
    assert report["warnings"] == []


def test_a_game_of_many_players_is_one_game(check):
    text = "game,player,place\n1,An,2\n1,Bo,1\n1,Cy,3\n"
    (game,) = json.loads(check(text, "--json").out)["games"]
    assert [(each["player"], each["place"]) for each in game["placings"]] == [
        ("An", 2),
        ("Bo", 1),
        ("Cy", 3),
    ]


def test_every_error_is_told(check):
    with pytest.raises(CommandError, match=r"Line 4: .* not a result.*\nLine 6: A rating of 9700"):
        check(trf().replace("3 w 1", "3 w x").replace("1700", "9700"), "--json")


def test_the_upload_limits_hold_unless_lifted(check, settings):
    settings.UPLOAD_LIMITS = Limits(players=3)
    with pytest.raises(CommandError, match="limit of 3 players"):
        check(trf())
    assert "Players:      4" in check(trf(), "--no-limits").out


def test_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("check_report", tmp_path / "absent.trf")
