import pytest
from django.core.management import CommandError

from ratings.base.models import Change
from ratings.members.merging import merge_players
from ratings.players.models import Player
from ratings.tournaments.models import Spelling
from tests.builders import member
from tests.members.importing import import_path
from tests.paths import FILES


@pytest.fixture
def names(db, tmp_path):
    def run(*lines):
        (tmp_path / "names.csv").write_text("\n".join(lines))
        import_path(tmp_path / "names.csv")
        return dict(Player.objects.values_list("member_id", "name"))

    return run


def test_a_list_of_names_gets_numbers_and_twice_changes_nothing(db):
    said, warned = import_path(FILES / "club-names.csv")
    assert (said[:9], warned) == ("28 added,", "")
    assert Player.objects.get(member_id="28").name == "Bram Specht"
    changes = Change.objects.count()
    assert import_path(FILES / "club-names.csv")[0].startswith("0 added, 0 changed")
    assert Change.objects.count() == changes


def test_a_name_finds_its_player_in_any_order_and_the_numbers_go_on(names):
    member("Van Damme, Jo", "7")
    found = names("Name", "Ann Appel", "jo vandamme", "Peeters, Jan")
    assert found == {"7": "Van Damme, Jo", "8": "Ann Appel", "9": "Peeters, Jan"}


def test_other_columns_may_stand_beside_the_names_and_be_empty(names):
    found = names("Naam;E-mail;Telefoon", "Ann Appel;;", "Bo Berk;bo@example.org;0470 12 34 56")
    assert found == {"1": "Ann Appel", "2": "Bo Berk"}


def test_merged_records_and_remembered_spellings_are_not_added_again(names):
    tom, twin, ann = member("Tom Berk", "1"), member("Tommy", "2"), member("Ann Appel", "3")
    merge_players(tom, twin, "One person")
    Spelling.objects.create(player=ann, name_key="annie")
    assert len(names("Name", "Tommy", "Annie")) == 3
    with pytest.raises(CommandError, match="Line 3: “Annie” and line 2 are both Ann Appel"):
        names("Name", "Ann Appel", "Annie")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["Name", "Ann Appel", "appel ann"], "Line 3: “appel ann” is also on line 2"),
        (["Name", "Tom"], "Line 2: Several players are called “Tom”: 1; 2"),
        (["Code,Name", "901,Ann Appel", "902,Bo Berk"], "no column headed “id”"),
        (["Ann Appel", "Bo Berk"], "--columns name=1"),
    ],
)
def test_what_would_need_a_guess_is_refused(names, lines, cause):
    member("Tom", "1"), member("Tom", "2")
    with pytest.raises(CommandError, match=cause):
        names(*lines)
    assert Player.objects.count() == 2


def test_names_without_a_heading_import_once_their_column_is_named(db, tmp_path):
    (tmp_path / "names.txt").write_text("Ann Appel\nBo Berk\n")
    assert import_path(tmp_path / "names.txt", "--columns", "name=1")[0].startswith("2 added")
