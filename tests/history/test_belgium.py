"""Twelve real Belgian years move in, and survive a backup."""

import csv
import io
import json
import zipfile

import pytest
from django.core.management import call_command

from tests.shared import shared_path

OPENING, NEXT = "2018-07-01", "2018-10-01"


def ratings_in(text):
    return {row["id"]: row["rating"] for row in csv.DictReader(io.StringIO(text))}


def print_what_is_stored(path):
    """Runs on an installation, so that 34 exports need only one process."""
    from ratings.lists.models import PastGame, RatedGame
    from ratings.tournaments.models import Game

    agree = []
    with zipfile.ZipFile(path) as archive:
        for name in (each for each in archive.namelist() if each.startswith("history/list-")):
            exported = io.StringIO()
            call_command(
                "export_list", "--list", "national", "--date", name[-14:-4], stdout=exported
            )
            agree.append(ratings_in(exported.getvalue()) == ratings_in(archive.read(name).decode()))
    counts = [model.objects.count() for model in (Game, PastGame, RatedGame)]
    print(json.dumps([agree.count(True), len(agree), *counts]))


@pytest.mark.slow
def test_twelve_belgian_years_move_in(install, tmp_path):
    path = shared_path("history", "belgium_2006_2018.zip")
    with zipfile.ZipFile(path) as archive:
        members = archive.extract(f"members-{OPENING}.csv", tmp_path)
    site, restored = install("tables"), install("nothing")
    site.patience = restored.patience = 900
    site.run("import_players", members, "--list", "national", "--date", OPENING)

    assert "Past lists: 34. Games added: 433083." in site.run(
        "import_history", "--list", "national", path
    )
    assert "in the history already" in site.run("import_history", "--list", "national", path)
    assert "Games: 0." in site.run("publish", "--list", "national", "--date", NEXT)
    method = ("--fit-scale", "--published-games", "--score-from", "2010-01-01")
    scores = site.run("compare_rules", "--list", "national", *method, "published", "glicko2-age")
    # The first is worked out from the files alone. The second must be at least 0.009 under it.
    assert "published,234864,0.570515," in scores
    assert float(scores.partition("glicko2-age,234864,")[2].split(",")[0]) < 0.570515 - 0.009
    site.run("backup", tmp_path / "backup")
    restored.run("restore", tmp_path / "backup")
    for each in (site, restored):
        assert json.loads(each.call(print_what_is_stored, str(path))) == [34, 34, 433083, 433083, 0]
        each.run("verify")
