import json
import re
import shlex

import pytest
from django.core.management import CommandError, call_command

from ratings.players.models import Player
from ratings.tournaments.models import Game

LADDER = "2024-02-02,tove,omar,1\n2024-02-03,ilse,tove,.5\n2024-02-05,omar,ilse,0\n"
PLAYERS = "tove,Tove Arlen,1500,true\nomar,Omar Brisk,1500,true\nilse,Ilse Corvin,1500,false\n"
GAME_COLUMNS, PLAYER_COLUMNS = "date=1,white=2,black=3,result=4", "id=1,name=2,rating=3"
RATE = "rate --rules elo --date 2024-03-01 --players players.csv ladder.csv"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ladder.csv").write_text(LADDER)
    (tmp_path / "players.csv").write_text(PLAYERS)

    def command(line):
        call_command(*shlex.split(line))
        return capsys.readouterr().out

    return command


def test_a_refusal_prints_what_it_saw_and_the_flags_that_read_the_file(run, tmp_path):
    (tmp_path / "own.csv").write_text("Wanneer;Wie;Tegen;Hoe\n2024-02-02;Tove;Omar;L")
    with pytest.raises(CommandError, match="1 “Wanneer”, 2 “Wie”, 3 “Tegen”, 4 “Hoe”") as refusal:
        run("check_report own.csv")
    flag = re.search("--columns .*", str(refusal.value))[0]
    with pytest.raises(CommandError, match="--results L=RESULT"):
        run(f"check_report own.csv {flag}")
    [game] = json.loads(run(f"check_report own.csv {flag} --results L=0-1 --json"))["games"]
    assert (game["date"], game["result"]) == ("2024-02-02", "0-1")


@pytest.mark.parametrize(
    "flags",
    [
        f"--players-columns {PLAYER_COLUMNS} --columns {GAME_COLUMNS}",
        f"--columns {PLAYER_COLUMNS} --columns {GAME_COLUMNS}",
        f"--columns {GAME_COLUMNS},{PLAYER_COLUMNS}",
    ],
)
def test_rate_names_the_columns_of_both_its_files(run, flags):
    ranked = [line.split(",")[1] for line in run(f"{RATE} {flags}").splitlines()[1:]]
    assert (sorted(ranked[:2]), ranked[2:]) == (["ilse", "tove"], ["omar"])


def test_rate_says_which_file_needs_which_flag(run):
    with pytest.raises(
        CommandError, match=f"(?s)^players.csv: .*--players-columns {PLAYER_COLUMNS}$"
    ):
        run(RATE)
    with pytest.raises(CommandError, match=f"(?s)^ladder.csv: .* --columns {GAME_COLUMNS}$"):
        run(f"{RATE} --columns {PLAYER_COLUMNS}")


@pytest.mark.django_db
def test_a_ladder_without_headers_is_imported(run):
    run(f"import_players players.csv --list national --date 2024-01-01 --columns {PLAYER_COLUMNS}")
    assert Player.objects.get(member_id="tove").name == "Tove Arlen"
    with pytest.raises(CommandError, match=f"(?s)Nothing was stored.*--columns {GAME_COLUMNS}"):
        run("import_results ladder.csv --accept")
    run(f"import_results ladder.csv --accept --columns {GAME_COLUMNS}")
    games = Game.objects.order_by("day").values_list("white__player__member_id", "white_score")
    assert list(games) == [("tove", 2), ("ilse", 1), ("omar", 0)]


def test_advice_about_points_names_the_flag_that_reads_them(run, tmp_path):
    (tmp_path / "own.csv").write_text("white,black,result\nTove,Omar,388-412")
    with pytest.raises(CommandError, match=r"(?s)--highest-wins.*any flags that you gave"):
        run("check_report own.csv")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("import_players", "id,name\n1,Müller Zoë"),
        ("import_clubs", "number,name\n1,Müller Zoë"),
        ("import_results", "date,white,black,result\n2024-02-02,Müller Zoë,Omar,1-0"),
        ("check_report", "date,white,black,result\n2024-02-02,Müller Zoë,Omar,1-0"),
    ],
)
@pytest.mark.parametrize(
    ("encoding", "flags", "shown"),
    [("cp1252", [], True), ("cp1252", ["--encoding", "cp1252"], False), ("utf-8", [], False)],
)
def test_names_that_rest_on_a_guess_are_shown(
    tmp_path, capsys, command, text, encoding, flags, shown
):
    (tmp_path / "own.csv").write_bytes(text.encode(encoding))
    call_command(command, str(tmp_path / "own.csv"), *flags)
    assert ("Check these names: Müller; Zoë." in capsys.readouterr().err) == shown
