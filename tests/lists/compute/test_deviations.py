"""Glicko lists in the database: their files, pages, corrections and conversions."""

import csv
import io

import pytest
from django.core.management import CommandError

from ratings.engine.registry import make_rules
from ratings.formats.members.reading import read_members
from ratings.lists.compute.entries import read_standings
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.in_force import edition_on
from ratings.lists.models import Entry
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.rule_change import change_rules
from ratings.lists.settings.setup import set_list
from ratings.offline.member_standings import check_figures, standings_of
from ratings.players.models import Player
from ratings.words import Refusal
from tests.builders import APRIL, JULY, entry, member, open_with, play
from tests.lists.cases import run
from tests.public.pages import text_at

pytestmark = pytest.mark.slow

PLAYERS = """id,name,rating,deviation,volatility
1,Ann,1500,200,0.06
2,Bob,1400,30,0.06
3,Cas,1550,100,0.06
4,Dirk,1700,300,0.06
"""


@pytest.fixture
def example(national, tmp_path):
    """Glickman's example, with its games accepted and not yet rated."""
    set_list("national", rules="glicko2")
    (tmp_path / "players.csv").write_text(PLAYERS)
    run("import_players", tmp_path / "players.csv", "--list", "national", "--date", "2024-01-01")
    ann, *others = Player.objects.order_by("member_id")
    for other, score in zip(others, (2, 0, 0), strict=True):
        play(ann, other, score)
    national.refresh_from_db()
    return national


def test_pages_and_the_api_show_the_deviation(client, example):
    assert "New rating 1464 ± 152" in text_at(client, "/players/1/live/")
    assert "1464 ± 152" in text_at(client, "/lists/national/live/")
    publish(example, APRIL)
    for address in ("/lists/national/", "/players/1/", "/players/?q=Ann"):
        assert "1464 ± 152" in text_at(client, address)
    sheet = client.get("/api/v1/players/1/sheets/national/2024-04-01/").json()
    assert (sheet["shown"], sheet["games"][0]["opponent_deviation"]) == ("1464 ± 152", 30)
    (standing,) = client.get("/api/v1/players/1/").json()["ratings"]
    assert (round(standing["deviation"], 4), standing["status"]) == (151.5165, "provisional")
    assert verify().faults == []


def test_a_conversion_moves_the_ratings_and_leaves_the_deviations(example):
    publish(example, APRIL)
    line = ConversionLine(1000, 1500, 2000)
    change_rules(example, make_rules("glicko2", {"tau": 0.3}), JULY, None, line, "New scale")
    publish(example, JULY)
    april, july = (entry(example, day, Player.objects.get(name="Ann")) for day in (APRIL, JULY))
    assert (april.rating, july.rating, july.rating_fraction) == (1464, 1732, None)
    assert july.deviation / 1e6 == pytest.approx(151.8746, abs=1e-3)  # √(151.5165² + 10.4224²)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_download_holds_every_digit(client, example, kind):
    publish(example, APRIL)
    response = client.get(f"/lists/national/latest.{kind}")
    rows, findings = read_members(response.getvalue())
    read = standings_of(sorted(rows, key=lambda row: row.member_id))
    _, stored = read_standings(edition_on(example, APRIL))
    for name in ("rating", "rating_fraction", "deviation", "volatility"):
        assert getattr(read, name).tolist() == getattr(stored, name).tolist()
    assert findings == []


def test_a_continuous_list_is_what_rate_makes_of_the_one_before(national, tmp_path, time_machine):
    time_machine.move_to("2024-03-05 20:00Z")
    set_list("club", rules="glicko2-age", calendar="continuous", category="standard")
    for name in ("Aerts, Ann", "Baert, Bob", "Claes, Cis"):
        member(name, birth_year=2012)
    players, results = tmp_path / "players.csv", tmp_path / "results.csv"
    for day, batches in [
        ("2024-03-05", ["1,2", "3,1"]),
        ("2024-04-20", ["2,1"]),
        ("2024-04-22", ["2,3", "1,3"]),
    ]:
        time_machine.move_to(f"{day} 20:00Z")
        lines = [f"{day},{pair},1-0,{day} {pair[0]}\n" for pair in batches]
        for some in [*([line] for line in lines), None]:
            results.write_text("date,white,black,result,tournament\n" + "".join(some or lines))
            if some:
                run("import_results", results, "--accept")
                run("run_due")
        exported = run("export_list", "--list", "club", "--date", day)
        if players.exists():
            flags = ["--date", day, "--calendar", "continuous", "--players", players]
            rated = run("rate", "--rules", "glicko2-age", *flags, results)
            assert list(csv.reader(io.StringIO(rated))) == list(csv.reader(io.StringIO(exported)))
        players.write_text(exported)
    assert (verify().faults, verify().pending) == ([], [])


def test_a_corrected_birth_year_is_a_pending_correction_and_an_erased_one_is_not(national):
    set_list("national", rules="glicko2-age")
    child = member("Claes, Cas", birth_year=2016)
    open_with(national, {child: 1600})
    play(child, 1600, 1)
    publish(national, APRIL)
    assert entry(national, APRIL, child).rating_fraction == 300_000
    Player.objects.update(birth_year=1961)
    assert (verify().faults, len(verify().pending)) == ([], 1)
    Player.objects.update(birth_year=None, erased=True)
    assert (verify().faults, verify().pending) == ([], [])


@pytest.mark.parametrize(
    ("row", "figures"),
    [
        ("1464;151,516521;0,059995984;1464,050671", (1464, 50_671, 151_516_521, 59_995_984)),
        ("1463,5;± 60;6E-02;", (1464, -500_000, 60_000_000, 60_000_000)),
        ("1480;60;.06;1464.05", (1480, 0, 60_000_000, 60_000_000)),
        ("1464;60;0,06;1.464,05", (1464, 50_000, 60_000_000, 60_000_000)),
        ("1.464;;0;", (1464, 0, 0, 0)),
    ],
)
def test_figures_as_people_save_them(row, figures):
    read = standings_of(
        read_members(f"id;name;rating;RD;Volatility;exact_rating\n7;Ann;{row}".encode())[0]
    )
    assert (
        read.rating[0],
        read.rating_fraction[0],
        read.deviation[0],
        read.volatility[0],
    ) == figures


@pytest.mark.parametrize("row", ["-60,0.06", "60,6", "151.516.521,0.06", "1e99,0.06"])
def test_an_impossible_figure_is_refused_with_its_line(row):
    rows, _ = read_members(f"id,name,rating,deviation,volatility\n7,Ann,1500,{row}".encode())
    with pytest.raises(Refusal, match=r"2.*is not a number from 0 to"):
        check_figures(rows, make_rules("glicko2", {}))


@pytest.mark.parametrize("heading", ["RD", "deviation", "volatility", "exact_rating"])
def test_a_column_of_something_else_stops_only_rules_that_use_it(national, tmp_path, heading):
    players, results = tmp_path / "players.csv", tmp_path / "results.csv"
    players.write_text(f"id,name,rating,{heading}\n1,Ann,1500,1\n2,Bob,1400,West\n")
    results.write_text("date,white,black,result\n2024-03-05,1,2,1-0\n")
    rate = ("rate", "--date", APRIL, "--players", players, results, "--rules")
    opening = ("import_players", players, "--list", "national", "--date", "2024-01-01")
    set_list("national", rules="glicko2")
    for command in (opening, (*rate, "glicko2")):
        with pytest.raises(CommandError, match=r"3.*“West” is not a number"):
            run(*command)
    assert not Player.objects.exists()
    set_list("national", rules="kbsb")
    run("import_players", players)
    run(*opening)
    assert "Bob" in run(*rate, "kbsb")
    assert set(Entry.objects.values_list("rating", "deviation")) == {(1500, None), (1400, None)}


def test_other_rules_show_no_deviation_for_a_column_of_other_numbers(national, tmp_path):
    (tmp_path / "players.csv").write_text("id,name,rating,RD\n1,Ann,1500,7\n")
    run("import_players", tmp_path / "players.csv", "--list", "national", "--date", "2024-01-01")
    assert Entry.objects.get().deviation is None
