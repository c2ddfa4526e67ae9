"""Other people's real files, read in place."""

import csv
import json
from collections import Counter
from datetime import date
from functools import cache

import pytest
import trf
from django.core.management import CommandError, call_command

from ratings.formats.exports.trf import write_trf
from ratings.formats.results.reading import read_results
from ratings.names.folding import fold
from tests.formats.reports import read_one, warnings
from tests.shared import shared_path


def expected(verdict):
    with shared_path("samples", "EXPECTED.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["verdict"] == verdict]
    assert rows
    return rows


@cache
def sample(name):
    return read_results(shared_path("samples", name).read_bytes())


def test_every_readable_sample_gives_its_counts(capsys):
    for row in expected("read"):
        call_command("check_report", shared_path("samples", row["file"]), "--json")
        report = json.loads(capsys.readouterr().out)
        assert row["players"] in ("", str(len(report["players"]))), row["file"]
        assert sum(game["played"] for game in report["games"]) == int(row["played_games"]), row[
            "file"
        ]


def test_every_other_sample_is_told_what_to_send():
    for row in expected("refuse"):
        with pytest.raises(CommandError, match="TRF"):
            call_command("check_report", shared_path("samples", row["file"]))


@pytest.mark.slow
def test_every_sample_survives_being_written_as_a_trf():
    def facts(event):
        return (
            Counter(
                (g.white, g.black, g.white_score, g.black_score, g.played) for g in event.pairings
            ),
            [
                (e.member_id, e.fide_id or e.unsure_id, e.fide_rating or e.rating)
                for e in event.entrants
            ],
        )

    for row in expected("read"):
        for event in sample(row["file"]):
            assert facts(read_one(write_trf(event, "BEL"))) == facts(event), row["file"]


@pytest.mark.slow
def test_every_sample_written_as_a_trf_loads_in_another_program():
    points = {"1": (2, True), "=": (1, True), "0": (0, True)}
    points |= {"+": (2, False), "D": (1, False), "-": (0, False)}
    for name, event in ((row["file"], e) for row in expected("read") for e in sample(row["file"])):
        loaded = trf.loads(write_trf(event, "BEL").decode("ascii"))
        assert [(p.id, p.rating, p.birthdate[:4], p.sex) for p in loaded.players] == [
            (
                int(e.fide_id or e.unsure_id or 0) or None,
                e.fide_rating or 0,
                str(e.birth_year or ""),
                {"M": "m", "F": "w", "": " "}[e.sex],
            )
            for e in event.entrants
        ], name
        for player, entrant in zip(loaded.players, event.entrants, strict=True):
            assert fold(entrant.name).startswith(fold(player.name)), name
        assert Counter(
            (p.startrank - 1, g.startrank - 1, g.color, *points[g.result])
            for p in loaded.players
            for g in p.games
            if g.startrank
        ) == Counter(
            side
            for g in event.pairings
            for side in (
                (g.white, g.black, "w", g.white_score, g.played),
                (g.black, g.white, "b", g.black_score, g.played),
            )
        ), name
        assert loaded.numteams == len(loaded.teams) == len({e.team for e in event.entrants} - {""})


@pytest.mark.parametrize(
    ("name", "teams", "first"),
    [
        ("trf/sample_trf26_team.trf", 50, "India"),
        ("trf/swissmanager_team_2025.trf", 8, "Σ.Α.Χ."),
    ],
)
def test_teams(name, teams, first):
    entrants = sample(name)[0].entrants
    assert (len({each.team for each in entrants}), entrants[0].team) == (teams, first)


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("trf/irish_minor_2011.trf", "totals differ from the results (17 in all)"),
        ("trf/swissmanager_team_2025.trf", "totals differ from the results (8 in all)"),
        ("trf/swissmanager_team_2024.trf", "read as one person"),
        ("trf/russian_zero_points_2016.trf", "Every total is 0"),
        ("trf/swedish_roundrobin_gap_2017.trf", "reversed"),
        ("trf/javafo_open_2010.trf", "stop at round 4 of 9"),
        ("trf/lichess_bullet_2020.trf", "online"),
        ("pgn/match_man_machine_1997.pgn", "computer"),
    ],
)
def test_a_quirk_is_warned_of(name, warning):
    assert any(warning in each for each in warnings(sample(name)[0]))


@pytest.mark.parametrize(
    ("name", "start", "last_round"),
    [
        ("trf/belgian_league_season_2025.trf", date(2024, 9, 29), date(2025, 4, 27)),
        ("trf/irish_major_2011.trf", date(2011, 9, 30), date(2011, 10, 2)),
        ("trf/irish_minor_2011.trf", date(2011, 2, 25), date(2011, 2, 27)),
        ("trf/irish_team_league_2011.trf", date(2010, 9, 13), date(2011, 3, 13)),
        ("trf/swedish_roundrobin_2007.trf", date(2007, 9, 18), date(2007, 11, 27)),
        ("trf/vega_open_2018.trf", date(2018, 4, 8), date(2018, 5, 27)),
        ("pdn/dutch_championship_round12_2009.pdn", date(2009, 4, 17), date(2009, 4, 17)),
    ],
)
def test_dates(name, start, last_round):
    (event,) = sample(name)
    assert (event.start, event.pairings[-1].day) == (start, last_round)


def test_five_events_are_split():
    events = sample("pgn/twic_five_events_2020.pgn")
    assert sorted(len(event.pairings) for event in events) == [20, 24, 45, 66, 77]
