from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.base.models import Upload
from ratings.lists.settings.setup import set_list
from ratings.tournaments.models import Game, Participant, Report, Tournament
from tests.reports.sending import EVENING, HEADER, ROUND_TWO, standing, table
from tests.shared import shared_path


@pytest.fixture
def file(tmp_path, members):
    def write(name, *rows, header=HEADER):
        (tmp_path / name).write_bytes(table(*rows, header=header))
        return tmp_path / name

    return write


def run(*arguments):
    warnings = StringIO()
    call_command("import_results", *map(str, arguments), stdout=StringIO(), stderr=warnings)
    return warnings.getvalue()


def test_accept_ticks_warnings_takes_strangers_as_guests_and_waives_the_deadline(file):
    said = run(file("Old.csv", "2023-05-01,1,1,Ann Visitor,1-0"), "--accept")
    assert "Line 2: Games from before 2024-01-01" in said
    assert "Guests, who get no rating: 1 (Ann Visitor)." in said
    assert standing() == [("1", "Ann Visitor", 2)]
    assert Game.objects.get().deadline_waived


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2024-03-01,1,1,77,1-0", "Line 2: Nobody has the id 77"),
        ("2024-03-01,1,1,Karel Brouwel,1-0", "Line 2: Settle who"),
        ("2024-03-01,1,1,2,3-0", "Line 2"),
        (EVENING[0], "already on record"),
    ],
)
def test_one_bad_file_stores_none(file, row, cause):
    with pytest.raises(CommandError, match=f"Bad.csv: .*{cause}"):
        run(file("Good.csv", *EVENING), file("Bad.csv", row), "--accept")
    assert not any(model.objects.exists() for model in (Upload, Report, Tournament, Game))


def test_errors_are_told_in_order_and_without_the_warnings(file):
    said = StringIO()
    path = file("Bad.csv", "2023-05-01,1,1,77,1-0", "2023-05-01,2,1,88,1-0")
    with pytest.raises(CommandError, match="Line 2"):
        call_command("import_results", str(path), stderr=said)
    assert [line.split(": ")[1] for line in said.getvalue().splitlines()] == ["Line 2", "Line 3"]


def test_placings_in_a_chess_category_are_told_of_and_can_be_moved(file):
    rows = ("2024-03-01,1,1,1", "2024-03-01,1,2,2", "2024-03-01,1,3,3")
    path = file("Night.csv", *rows, header="date,game,player,place")
    assert "multiplayer games, but they will be rated as Standard" in run(path, "--accept")
    set_list("catan", rules="multiplayer")
    assert "Check the category" not in run(path, "--accept", "--replace", "--category", "catan")
    assert Tournament.objects.get().category_id == "catan"


def test_without_accept_reports_wait_with_their_doubts(file):
    said = run(file("Winter.csv", "2024-03-01,1,1,Karel Brouwel,1-0"))
    assert "“Karel Brouwel” may be Brouwels, Karel (2)" in said
    assert list(Report.objects.values_list("state", "doubt_count")) == [("waiting", 1)]
    assert standing() == []


def test_a_waiting_file_imported_again_takes_its_own_place(file):
    run(path := file("Winter.csv", *EVENING))
    run(path, "--accept")
    assert sorted(Report.objects.values_list("state", flat=True)) == ["accepted", "replaced"]
    assert Tournament.objects.count() == 1


def test_name_date_and_category_give_what_the_file_lacks(file):
    path = file("x.csv", "1,2,1-0", header="white,black,result")
    with pytest.raises(CommandError, match=r"last day .* with --date"):
        run(path)
    with pytest.raises(CommandError, match="Choose from: standard"):
        run(path, "--date", "2024-02-10", "--category", "bullet")
    run(path, "--accept", "--name", "Cup", "--date", "2024-02-10", "--category", "standard")
    assert list(Game.objects.values_list("tournament__name", "day")) == [("Cup", date(2024, 2, 10))]


def test_replace_makes_a_new_version_and_without_it_a_name_is_only_a_name(file):
    run(file("Winter.csv", *EVENING), "--accept")
    mended = file("v2.csv", "2024-02-10,1,1,2,0-1")
    with pytest.raises(CommandError, match="No tournament is called “v2”"):
        run(mended, "--accept", "--replace")
    run(mended, "--accept", "--replace", "--name", "Winter")
    run(file("Winter.csv", ROUND_TWO[0]), "--accept", "--replace", "--part")
    assert (standing(), Tournament.objects.count()) == ([("1", "2", 0), ("2", "3", 0)], 1)
    run(file("Winter.csv", "2024-11-10,1,1,2,1-0"), "--accept")
    run(file("Winter.csv", "2024-11-10,1,1,2,0-1"), "--accept", "--replace")
    assert ([score for _, _, score in standing()], Tournament.objects.count()) == ([0, 0, 0], 2)


def test_replacing_with_the_same_games_succeeds_and_stores_nothing(file):
    run(path := file("Winter.csv", *EVENING), "--accept")
    assert "nothing has changed" in run(path, "--accept", "--replace")
    assert (Upload.objects.count(), Report.objects.count()) == (1, 1)


def test_a_part_joins_its_tournament_without_replace(file):
    run(file("Winter.csv", EVENING[0]), "--accept")
    run(file("Round 2.csv", ROUND_TWO[0]), "--accept", "--part", "--name", "Winter")
    assert (len(standing()), Tournament.objects.count()) == (2, 1)


def test_an_event_without_a_name_takes_the_files(tmp_path, members):
    path = tmp_path / "Friendly.pgn"
    path.write_text(
        '[Event "?"]\n[White "Ann Visitor"]\n[Black "Bo Caller"]\n[Result "1-0"]\n\n1-0\n'
    )
    run(path, "--accept", "--date", "2024-02-10")
    assert Tournament.objects.get().name == "Friendly"


def test_a_growing_file_of_several_tournaments_adds_only_the_new_one(file):
    header, rows = "date,tournament,white,black,result", ["2024-02-10,A,1,2,1-0"]
    run(file("all.csv", *rows, header=header), "--accept")
    said = run(file("all.csv", *rows, "2024-03-10,B,1,2,1-0", header=header), "--accept")
    assert "already on record, in “A”" in said
    assert (len(standing()), Report.objects.count()) == (2, 2)


def test_the_real_quarter_goes_in_whole_and_once(national):
    quarter = shared_path("rules/cases/kbsb_2022_04")
    opening = ("--list", "national", "--date", "2022-01-01")
    call_command("import_players", str(quarter / "players.csv"), *opening, stdout=StringIO())
    run(quarter / "games.csv", "--accept")
    with pytest.raises(CommandError, match="already on record"):
        run(quarter / "games.csv", "--accept", "--name", "Again")
    assert Game.objects.valid().count() == 8359
    assert not Participant.objects.filter(name__startswith="Guest").exclude(player=None).exists()


def test_replace_names_the_games_that_it_removes(file):
    run(file("Winter.csv", *EVENING), "--accept")
    said = run(file("Winter.csv", EVENING[0]), "--accept", "--replace")
    assert "Removed: Corbeel, Nadia – Dumoulin, Ward, 2024-02-10." in said
    assert standing() == [("1", "2", 2)]


def test_a_part_leaves_the_report_that_waits(file):
    run(file("Winter.csv", *EVENING))
    run(file("Winter.csv", *ROUND_TWO), "--part", "--accept")
    assert list(Report.objects.order_by("pk").values_list("state", flat=True)) == [
        "waiting",
        "accepted",
    ]


def test_a_category_that_the_file_leaves_open_is_refused_with_the_flag(file):
    set_list("rapid", category="rapid")
    path = file(
        "Rapid Cup.csv", "Rapid Cup,2024-02-10,1,2,1-0", header="event,date,white,black,result"
    )
    with pytest.raises(CommandError, match="--category rapid or --category standard"):
        run(path, "--accept")
    assert not Upload.objects.exists()
    run(path, "--accept", "--category", "rapid")
    assert Tournament.objects.get().category_id == "rapid"


def test_a_corrected_file_without_replace_does_not_double_its_game(file):
    run(file("Winter.csv", EVENING[0]), "--accept")
    with pytest.raises(CommandError, match="send a new version of that report"):
        run(file("Winter.csv", "2024-02-10,1,1,2,0-1"), "--accept")
    assert standing() == [("1", "2", 2)]
