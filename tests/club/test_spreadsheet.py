from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.members.erasing.person import erase_person
from ratings.players.models import Player
from ratings.reports.sending import send_report
from ratings.tournaments.models import Game, Report, Tournament
from tests.club.steps import drop, enter, press, ranking, sample, sheet, undo_address
from tests.columns_page import go_on, is_asked
from tests.pages import text_of
from tests.reports.sending import draft

PLACINGS = "Date,Game,Player,Place"
WEEK_ONE = ("2027-01-05,Tom,Ann Appel,1-0", "2027-01-05,Bo Berk,tom b.,0-1")


def test_nothing_is_stored_before_the_button_and_a_second_press_adds_nothing(staff):
    page = drop(staff, sample("club-results.csv"))
    assert "New games 88 New names 28" in text_of(page)
    assert "Who is" not in text_of(page)
    assert not (Player.objects.exists() or Report.objects.exists())
    assert "Games added: 88. New members: 28." in text_of(press(staff, page))
    assert "have been added" in text_of(press(staff, page))
    assert (len(ranking()), Game.objects.count()) == (28, 88)


def test_the_same_file_in_two_tabs_counts_once(staff):
    first, second = (drop(staff, sheet(*WEEK_ONE)) for _ in range(2))
    press(staff, first)
    assert "Games added: 0." in text_of(press(staff, second))
    assert "no new games" in text_of(drop(staff, sheet(*WEEK_ONE)))
    assert (Game.objects.count(), Player.objects.count()) == (2, 4)


def test_a_growing_file_adds_its_new_games_and_remembers_who_was_joined(staff, clock):
    press(staff, drop(staff, sheet(*WEEK_ONE)), tom="Tom")
    assert ranking() == {"Tom": 1532, "Ann Appel": 1484, "Bo Berk": 1484}
    clock.shift(timedelta(days=8))
    rows = (*WEEK_ONE, "2027-01-12,Tom B,Cas,1-0", "2027-01-12,Ann Appel,Bo Berk,½-½")
    page = drop(staff, sheet(*rows, name="results (1).csv"))
    assert "New games 2 Already on record 2 New names 1" in text_of(page)
    assert "Who is" not in text_of(page)
    press(staff, page)
    # 32 points ahead, Tom expects 0.546, and gains 32 × 0.454 = 15.
    assert ranking() == {"Tom": 1547, "Cas": 1485, "Ann Appel": 1484, "Bo Berk": 1484}
    assert str(Tournament.objects.latest("pk").start) == "2027-01-12"


def test_a_file_without_dates_can_grow_too(staff, clock):
    rows, header = ["Ann,Bo,1-0", "Cas,Dirk,0-1"], "White,Black,Result"
    page = drop(staff, sheet(*rows, header=header))
    assert "has no dates" in text_of(page)
    press(staff, page)
    clock.shift(timedelta(days=7))
    press(staff, drop(staff, sheet(*rows, "Ann,Bo,1-0", header=header)))
    assert sorted(str(game.day) for game in Game.objects.all()) == [
        *["2027-01-05"] * 2,
        "2027-01-12",
    ]


def test_games_of_the_evening_are_known_in_the_file_and_the_other_way_round(staff, trio):
    enter(staff, trio[0], trio[1])
    rows = ["2027-01-05,Ann Appel,Bo Berk,1-0"] * 2
    assert "Games added: 1." in text_of(press(staff, drop(staff, sheet(*rows))))
    enter(staff, trio[0], trio[1])
    assert ranking() == {"Ann Appel": 1548, "Bo Berk": 1452}


def test_a_member_who_was_renamed_is_offered_for_their_former_name(staff):
    rows = ["2027-01-04,Ann Appel,Bo,1-0"]
    press(staff, drop(staff, sheet(*rows)))
    ann = Player.objects.get(name="Ann Appel")
    ann.name = "Zoë de Vries"
    ann.save()
    assert "Who is “Ann Appel”? Zoë de Vries" in text_of(enter(staff, "Ann Appel", "Bo"))
    page = drop(staff, sheet(*rows, "2027-01-05,Ann Appel,Cas,1-0"))
    assert "Games added: 1. New members: 1." in text_of(press(staff, page, Appel="Zoë de Vries"))


def test_a_mistyped_name_that_was_undone_is_not_offered(staff):
    staff.post(undo_address(enter(staff, "Tomm", "Bo")))
    assert "Who is" not in text_of(drop(staff, sheet("2027-01-05,Tom,Ann,1-0")))


def test_a_member_list_with_unknown_columns_is_asked_about_before_the_results(staff):
    members = sheet("Ann Appel,yes", "Dirk Den,no", header="Wie,Betaald", name="members.csv")
    page = drop(staff, sheet("2027-01-05,Ann Appel,Bo,1-0"), members=members)
    assert is_asked(page)
    for _ in range(2):  # The first press shows how the rows are read.
        assert not Player.objects.exists()
        page = go_on(staff, page, header="1", role_1="name", role_2="")
    assert "Members: 2 added" in text_of(page)
    assert "New games 1 New names 1" in text_of(page)


def test_two_who_played_each_other_are_never_joined(staff):
    assert "Who is" not in text_of(drop(staff, sheet("2027-01-05,Tom,tom b.,1-0")))
    page = drop(staff, sheet("2027-01-05,Tom,tom b.,1-0", "2027-01-05,Tom Berk,Ann,1-0"))
    refused = press(staff, page, tom="Tom Berk", Tom="Tom Berk")
    assert "played each other" in text_of(refused)
    assert not Player.objects.exists()


def test_a_member_under_a_new_spelling_must_be_answered_for(staff):
    press(staff, drop(staff, sheet("2027-01-04,Tom,Ann,1-0")))
    page = drop(staff, sheet("2027-01-04,Tom Berk,Ann,1-0", "2027-01-05,Tom Berk,Ann,1-0"))
    assert "Say who “Tom Berk” is." in text_of(press(staff, page))
    assert "Games added: 1. New members: 0." in text_of(press(staff, page, Berk="Tom"))


def test_someone_who_was_erased_does_not_come_back_with_the_old_rows(staff):
    rows = ["2027-01-04,Ann Appel,Bo Berk,1-0"]
    press(staff, drop(staff, sheet(*rows)))
    erase_person(Player.objects.get(name="Bo Berk"), "Asked for it")
    press(staff, drop(staff, sheet(*rows, "2027-01-05,Ann Appel,Cas Ceder,1-0")))
    assert Game.objects.count() == 2
    assert not Player.objects.filter(name="Bo Berk").exists()
    assert not Tournament.objects.filter(participants__name="Bo Berk").exists()


@pytest.mark.parametrize(
    ("file", "causes"),
    [
        (
            lambda: sheet("2027-01-05,Ann,Ann,1-0", "soon,Bo,Cas,1-0", *WEEK_ONE),
            ["Line 2: Ann is", "Line 3"],
        ),
        (lambda: sheet("2027-01-05,Ann,7,1-0"), ["Nobody has the id 7"]),
        (lambda: sample("board-game-placings.csv"), ["the list is for two players"]),
    ],
)
def test_a_file_with_errors_names_them_and_adds_nothing(staff, file, causes):
    page = drop(staff, file())
    for cause in causes:
        assert cause in text_of(page)
    press(staff, page)
    assert not (Player.objects.exists() or Report.objects.exists())


def test_unknown_columns_are_asked_about_once(staff):
    rows, header = ["2027-01-04,Ann,Bo,1-0", "2027-01-05,Cas,Dirk,0-1"], "Wanneer,Ene,Andere,Afloop"
    page = drop(staff, sheet(rows[0], header=header))
    assert is_asked(page)
    roles = {"role_1": "date", "role_2": "white", "role_3": "black", "role_4": "result"}
    press(staff, go_on(staff, page, **roles))
    next_week = drop(staff, sheet(*rows, header=header))
    assert "as you named them for an earlier file" in text_of(next_week)
    press(staff, next_week)
    assert ranking() == {"Ann": 1516, "Bo": 1484, "Cas": 1484, "Dirk": 1516}


def test_places_at_tables_of_two_are_wins_and_losses(staff):
    press(staff, drop(staff, sheet("2027-01-05,1,Ann,2", "2027-01-05,1,Bo,1", header=PLACINGS)))
    assert ranking() == {"Ann": 1484, "Bo": 1516}


def test_placings_by_number_come_with_their_members(game_night):
    members = sample("board-game-members.csv")
    page = drop(game_night, sample("board-game-placings.csv"), members=members)
    assert "New members: 1." in text_of(press(game_night, page, Verbeek="Someone else"))
    assert {"Jan", "Peeters, Jan", "Verbeek, Jan"} <= ranking().keys()


def test_members_names_that_rest_on_a_guessed_encoding_are_shown(staff):
    members = SimpleUploadedFile("members.csv", "id,name\n1,Zoë Müller".encode("cp1252"))
    assert "Check these names: Zoë; Müller." in text_of(drop(staff, "", members=members))


def test_placings_are_rated_evening_by_evening(game_night):
    """A pair is worth 8 between equals, and 7 to whoever is 24 ahead: so 16, and then 7 + 7."""
    places = ("Ann,1", "Bo,2", "Cas,2")
    rows = [f"2027-01-0{day},1,{place}" for day in (4, 5) for place in places]
    press(game_night, drop(game_night, sheet(*rows, header=PLACINGS)))
    assert ranking() == {"Ann": 1630, "Bo": 1585, "Cas": 1585}


def test_a_table_of_the_evening_is_known_among_the_files_placings(game_night, trio):
    typed = {f"place-{player.pk}": place for place, player in enumerate(trio, 1)}
    game_night.post("/evening/", typed | {"key": "first"})
    tables = ["1,Cas Ceder,3", "1,Bo Berk,2", "1,Ann Appel,1", "2,Ann Appel,1", "2,Bo Berk,2"]
    rows = [f"2027-01-05,{row}" for row in (*tables, "2,Dirk,3")]
    for _ in range(2):
        press(game_night, drop(game_night, sheet(*rows, header=PLACINGS)))
        assert (Game.objects.count_whole(), Game.objects.count()) == (2, 6)


def test_what_staff_upload_needs_no_review_and_an_organisers_report_does(staff, trio, owner):
    for client, black, state in ((staff, 2, "accepted"), (owner, 3, "waiting")):
        report = draft(f"2027-01-05,1,1,{black},1-0", sender=client.user)
        send_report(report, client.user, ticked=True)
        assert report.state == state
