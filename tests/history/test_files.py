from datetime import date

import pytest
from django.core.management import CommandError, call_command

from ratings.base.models import Change
from ratings.formats.limits import MEGABYTE, Limits
from ratings.history.sources import dates_in
from ratings.lists.models import PastGame, PastList
from ratings.lists.settings.setup import set_list
from ratings.players.models import Club, Player
from ratings.tournaments.models import Bye, Game, Tournament
from ratings.words import Refusal
from tests.builders import OPENING, open_with
from tests.history.old_files import (
    KAREL,
    LOTTE,
    OSCAR,
    SPRING,
    WINTER,
    figures,
    move_in,
    old_games,
    old_list,
    results,
    zipped,
)
from tests.shared import shared_path

LIST = old_list(WINTER, {LOTTE: 1500, OSCAR: 1700})
GAMES = old_games(SPRING, "2023-02-01,1,77,1-0")
pytestmark = pytest.mark.usefixtures("members")


def nothing_is_stored():
    counts = [model.objects.count() for model in (PastList, Game, Tournament, Club, Player)]
    return counts == [0, 0, 0, 0, 5]


@pytest.mark.parametrize(
    ("path", "days"),
    [
        ("list-2010-01-01.csv", ["2010-01-01"]),
        ("elo20100715.xlsx", ["2010-07-15"]),
        ("all.zip/PLAYER_201007.ZIP/PLAYER.DBF", ["2010-07-01"]),
        ("2010-07-01/open 2009.trf", ["2010-07-01"]),
        ("backup-20240101/games_2010_07_01.csv", ["2010-07-01"]),
        ("20100101-20100701.csv", ["2010-01-01", "2010-07-01"]),
        ("belgium_2006_2018.zip/season 20102011.csv", []),
        ("2010-02-30.csv", []),
    ],
)
def test_the_date_is_in_the_nearest_name_that_has_one(path, days):
    assert dates_in(path) == set(map(date.fromisoformat, days))


def test_the_command_takes_folders_and_zips_within_zips(tmp_path, capsys):
    inner = zipped("PLAYER_202301.ZIP", ("players.csv", LIST[1]), ("__MACOSX/._players", b"x"))
    folder = tmp_path / "saved 2024-05-05" / "old"
    (folder / "more").mkdir(parents=True)
    (folder / "more" / "lists.zip").write_bytes(zipped("", inner)[1])
    (folder / GAMES[0]).write_bytes(GAMES[1])
    (folder / ".DS_Store").write_bytes(b"\0")
    command = ["import_history", "--list", "national", str(folder)]
    summary = "Past lists: 1. Games added: 1. Former members added: 1."

    call_command(*command, "--dry-run")
    assert f"{summary}\nNothing was stored." in capsys.readouterr().out
    assert nothing_is_stored()

    call_command(*command)
    assert summary in capsys.readouterr().out
    assert (figures(WINTER, "rating"), results()) == ([("77", 1700), ("1", 1500)], [("1", "77", 2)])

    before = Change.objects.count(), list(PastGame.objects.values())
    call_command(*command)
    assert "All of this is in the history already." in capsys.readouterr().out
    assert (Change.objects.count(), list(PastGame.objects.values())) == before

    with pytest.raises(CommandError, match="Cannot read"):
        call_command(*command, str(tmp_path / "missing.csv"))


def test_a_given_date_is_for_undated_files_or_else_for_all(national):
    move_in(national, LIST, ("games.csv", GAMES[1]), day=SPRING)
    assert [(each.date, each.files.count()) for each in PastList.objects.all()] == [
        (WINTER, 0),
        (SPRING, 1),
    ]
    move_in(national, old_games("cup of 2023-03-05.csv", "2023-03-05,1,2,1-0"), day=SPRING)
    assert PastList.objects.get(date=SPRING).totals["games"] == 2


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (("list.csv", LIST[1]), "must give one rating date"),
        (("notes 2023-07-01.txt", b"Dear all,\nhere it is."), "No results were found"),
        (("2023-07-01.csv", b"id,name,rating\n1,Lotte Aerden,high"), "Line 2: "),
        (("2023-07-01.csv", b"a,b,c\n1,Lotte,1500\n2,Karel,1600"), "A list needs the columns"),
        (("2023-07-01.csv", b"id,name\n1,Lotte Aerden"), "gives nobody a rating"),
        (("2023-07-01.zip", b"PK\x03\x04 and no more"), "damaged"),
        (
            ("2023-07-01.csv", b"date,game,player,place\n2023-05-01,1,1,1\n2023-05-01,1,2,2"),
            "scored",
        ),
        (old_games(OPENING, "2023-12-01,1,2,1-0", "2023-12-01,1,2,won?"), "Line 3: "),
        (old_games("late-20230401.csv", "2023-04-02,1,2,1-0"), "cannot have rated it"),
        (old_games("self-20230401.csv", "2023-02-02,1,Lotte Aerden,1-0"), "with themselves"),
        (old_games(date(2024, 1, 2), "2023-12-01,1,2,1-0"), "opened on 2024-01-01"),
        (old_list(OPENING, {LOTTE: 1599}), "opened on 2024-01-01"),
        (("other-2023-01-01.csv", old_list(WINTER, {LOTTE: 1501})[1]), "Give only one"),
    ],
)
def test_a_wrong_file_is_named_and_nothing_is_stored(national, file, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        move_in(national, zipped("all.zip", LIST, GAMES, file))
    assert f"all.zip/{file[0]}" in str(refusal.value)
    assert nothing_is_stored()


def test_the_opening_list_is_passed_over_among_the_others(national):
    opening = old_list(OPENING, {LOTTE: 1600, KAREL: 1600})
    with pytest.raises(Refusal, match="opened on"):
        move_in(national, opening)
    assert "Passed over" in str(move_in(national, LIST, opening).lines[-1].what)
    assert [each.date for each in PastList.objects.all()] == [WINTER]


def test_the_limit_holds_for_all_zips_together(national):
    halves = [zipped(f"{name}.zip", ("202301.csv", b" " * 600_000)) for name in "ab"]
    with pytest.raises(Refusal, match="limit of 1 MB"):
        move_in(national, zipped("all.zip", *halves), limits=Limits(unpacked_bytes=MEGABYTE))


def test_history_lies_before_an_opening_also_when_the_list_opens_again(members):
    rapid = set_list("rapid", rules="kbsb", category="rapid")
    with pytest.raises(Refusal, match="no opening list"):
        move_in(rapid, LIST)
    open_with(rapid, {members[0]: {}})
    move_in(rapid, LIST)
    with pytest.raises(Refusal, match="goes on until 2023-01-01"):
        open_with(rapid, {members[0]: 1500}, WINTER)
    assert open_with(rapid, {members[0]: 1500}, SPRING).rating_date.date == SPRING


@pytest.mark.slow
def test_real_files_are_recognised_by_their_content(national):
    names = [
        *("members/player_dbf_202204.zip", "trf/irish_major_2011.trf", "json/swar_open_2021.json"),
        *("crosstable/chessresults_interim_2016.xls", "pgn/twic_five_events_2020.pgn"),
    ]
    files = [(name, shared_path("samples", name).read_bytes()) for name in names]
    outcome = move_in(national, *files, day=SPRING)
    assert [str(line.what).split(":")[0] for line in outcome.lines] == [
        "Players on the list",
        *["Games in the file"] * 4,
    ]
    assert [each.date for each in PastList.objects.all()] == [date(2022, 4, 1), SPRING]
    assert Game.objects.count() == outcome.games
    assert Bye.objects.exists()
