from datetime import date

import pytest

from ratings.players.models import Membership, Player
from ratings.players.search import search_players

pytestmark = pytest.mark.django_db


def player(member_id, name, *, lapsed=False, **fields):
    made = Player.objects.create(member_id=member_id, name=name, **fields)
    Membership.objects.create(player=made, end=date(2020, 1, 1) if lapsed else None)
    return made


def ids(text, **options):
    return [found.member_id for found in search_players(text, **options)]


@pytest.mark.parametrize(
    "text",
    [
        *("Zoë", "Lefèvre, Zoë", "zoe lefevre", "LEFEV", "lefevre z", "Le Fevre"),
        *(
            "lefevr zoe",
            "elfevre",
            "kefevre zoe",
            "leffevre",
            "lfevre",
            "zeo lefevre",
            "zeo lefvre",
        ),
        *("17", " 017 ", "20012345"),
    ],
)
def test_a_player_is_found_however_they_are_typed(text):
    player("17", "Lefèvre, Zoë", fide_id="20012345")
    player("18", "Maes, Tom")
    assert ids(text) == ["17"]


def test_particles_may_be_joined_or_apart():
    player("1", "Van den Berg, An")
    player("2", "Vandenberg, Els")
    assert ids("vandenberg") == ["2", "1"]
    assert ids("van den berg") == ["1", "2"]


def test_cyrillic_is_found_in_either_script():
    player("1", "Петров, Иван")
    assert ids("Петров") == ids("ivan petrov") == ["1"]


@pytest.mark.parametrize("text", ["", "  ", "9" * 30, "\0", "%", "'; --", "x" * 5000, "a " * 999])
def test_odd_text_finds_nobody(text):
    player("1", "Maes, Tom")
    assert ids(text) == []


def test_current_members_come_before_lapsed_namesakes():
    for number in range(30):
        player(str(100 + number), f"Peeters, A{number}", lapsed=True)
    player("1", "Peeters, Yves")
    player("2", "Peeters, Zeno")
    assert ids("peeters")[:2] == ["1", "2"]
    assert len(ids("peeters", limit=50)) == 32


def test_a_current_member_is_found_behind_any_number_of_lapsed_ones():
    for number in range(120):
        player(str(100 + number), "Peeters, An", lapsed=True)
    player("1", "Peeters, Zeno")
    assert ids("peeters")[0] == "1"


def test_a_typo_may_be_someone_elses_name():
    player("1", "Peeters, Jan")
    player("2", "Peters, Els")
    assert ids("jan peters") == ["1"]


def test_a_near_miss_comes_after_the_name_itself():
    player("1", "Peeters, Jan")
    player("2", "Peters, Jan", lapsed=True)
    assert ids("peters") == ["2", "1"]
    assert ids("jan peters") == ["2"]


def test_an_id_may_have_a_number_sign():
    player("30", "Dam, Bea")
    assert (ids("#30"), ids("# 030"), ids("#")) == (["30"], ["30"], [])


def test_a_merged_id_leads_to_the_record_that_was_kept():
    kept = player("1", "Maes, Tom")
    player("2", "Maes, Tom", merged_into=kept)
    assert ids("2") == ids("maes") == ["1"]


def test_only_staff_find_a_hidden_player():
    hidden = player("1", "Maes, Tom", hidden=True, fide_id="555")
    player("2", "Maes, Tom", merged_into=hidden)
    for text in ("maes", "meas", "1", "2", "555"):
        assert ids(text) == []
        assert ids(text, public=False) == ["1"]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("De Rietbeek, Hanne", "Hanne Derietbeek", "exact"),
        ("Van Haagvelde, Lander", "Lander Vanhaagvelde", "exact"),
        ("Van Haagvelde, Lander", "vanhaag", "exact"),
        ("Vanden Berk, An", "Van Denberk", "exact"),
        ("Vandenberk, An", "an van den berk", "exact"),
        ("Olmans, Jean-Pierre", "Jeanpierre Olmans", "exact"),
        ("D'Hulst, An", "d hulst", "exact"),
        ("Van Haagvelde, Lander", "Lander Vanhaagveld3", None),
        ("Van Haagvelde, Lander", "Lander Vanhagvelde", "near"),
        ("Van Haagvelde, Lander", "Lander Vahnaagvelde", "near"),
        ("Vanhaagvelde, Lander", "Lander Van Hagvelde", "near"),
        ("Du Vernot, Luc", "De Vernot", "near"),
        ("Duvernot, Luc", "Luc Vernot", "near"),
        ("Vernot, Luc", "Van Vernot", "near"),
        ("Dijkhove, An", "Dykhove", "near"),
        ("Du Vernot, Luc", "Du Maes", None),
    ],
)
def test_other_spaces_are_exact_and_other_letters_are_near(name, text, kind):
    made = player("1", name)
    found = search_players(text)
    assert (found.exact, found.near) == ([made] * (kind == "exact"), [made] * (kind == "near"))
    made.hidden = True
    made.save()
    assert ids(text) == []


def test_one_near_name_does_not_stand_in_the_way_of_another():
    player("1", "Van Maallaer, Mark")
    player("2", "Maallaer, Marc")
    assert ids("Van Maallaer Marc") == ["1", "2"]


def test_the_whole_name_comes_before_those_that_only_start_like_it():
    for number in range(3):
        player(str(100 + number), "Desmet, Annelies")
    player("1", "De Smet, An")
    assert ids("an desmet", limit=2) == ["1", "100"]
