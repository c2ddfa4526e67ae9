"""The Belgian list of 1 April 2022, through the commands that an officer would use."""

import csv
from io import StringIO

import pytest
from django.core.management import call_command

from tests.shared import shared_path

pytestmark = pytest.mark.slow


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=StringIO())
    return output.getvalue()


def figures(text):
    return {row["id"]: (row["rating"], row["games"]) for row in csv.DictReader(StringIO(text))}


def test_every_official_rating_and_game_count(national, client):
    case = shared_path("rules", "cases", "kbsb_2022_04")
    april = ["--list", "national", "--date", "2022-04-01"]
    run("set_list", "national", "--rules", "kbsb-practice")
    run("import_players", case / "players.csv", "--list", "national", "--date", "2022-01-01")
    run("import_results", case / "games.csv", "--accept")
    # The federation rated 880 late reports of earlier periods with this one.
    run("publish", *april, "--missed-games")

    exported, official = run("export_list", *april), figures((case / "expected.csv").read_text())
    assert len(official) == 2818
    assert figures(exported) == official
    assert run("verify") == "2 of 2 editions agree with their digests.\n"
    top = next(csv.DictReader(StringIO(exported)))
    assert top["name"] in client.get("/lists/national/2022-04-01/").text
    assert "1684" in client.get("/players/1/").text
