"""Lotte plays for the Netherlands, with a FIDE rating of 1900, and beats Karel. Both have 1600."""

from datetime import date
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.forms import modelform_factory

from ratings.base.models import Federation
from ratings.desk.admin.members.players import PlayerForm
from ratings.desk.kit.pages import url_of
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.lists.compute.entries import sheet_of
from ratings.lists.compute.live import live_rating
from ratings.lists.marks import marks_on_draft
from ratings.lists.publish.corrections import pending_corrections, publish_corrections
from ratings.lists.publish.drafts import compute_draft
from ratings.lists.publish.gate import serious_findings
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.adjusting import adjust
from ratings.lists.settings.foreign_members import set_country, set_fide_for_foreign
from ratings.lists.settings.setup import set_list
from ratings.members.merging import merge_players
from ratings.players.models import Player
from ratings.published.selections import of_federation
from ratings.words import Refusal
from tests.builders import APRIL, JULY, OPENING, entry, member, open_with, play
from tests.pages import text_of


def plays_for(player, federation, rating=None, source="fide", known_from=OPENING):
    Player.objects.filter(pk=player.pk).update(federation=federation)
    if rating:
        player.outside_ratings.create(source=source, rating=rating, known_from=known_from)


def ratings(rating_list, day, players):
    return [entry(rating_list, day, player).rating for player in players]


def sentences(rating_list, player):
    return [str(step.message) for step in sheet_of(entry(rating_list, APRIL, player)).steps]


@pytest.fixture
def game(national, members):
    set_country("bel", None)
    set_fide_for_foreign(national, True, None)
    plays_for(members[0], "NED", 1900)
    return play(*members[:2])


def test_only_members_of_another_country_get_their_fide_rating(national, members, game):
    plays_for(members[2], "bel", 2000)
    plays_for(members[3], "", 2000)
    plays_for(members[4], "FRA", 2000)
    plays_for(members[4], "FRA", 2050, known_from=date(2024, 4, 2))
    publish(national, JULY)
    assert ratings(national, APRIL, members) == [1900, 1588, 1600, 1600, 2000]
    assert ratings(national, JULY, members) == [1900, 1588, 1600, 1600, 2050]
    assert entry(national, APRIL, members[0]).games == 151
    assert sentences(national, members[0])[-1] == (
        "Members who play for another country get their FIDE rating on this list: 1900, in place "
        "of 1612."
    )


def test_without_a_fide_rating_the_own_rules_hold_and_the_sheet_says_so(national, members, game):
    plays_for(members[1], "GER")
    publish(national, APRIL)
    assert entry(national, APRIL, members[1]).rating == 1588
    assert "no FIDE rating is known" in sentences(national, members[1])[-1]


def test_later_changes_touch_no_published_list_even_when_it_is_corrected(national, members, game):
    publish(national, APRIL)
    members[0].outside_ratings.update(rating=2100)
    plays_for(members[0], "BEL")
    plays_for(members[2], "FRA", 2000)
    set_fide_for_foreign(national, False, None)
    verdict = verify()
    assert (verdict.checked, verdict.faults, verdict.pending) == (2, [], [])
    game.white_score, game.black_score = 0, 2
    game.save()
    publish_corrections(national, "The result was reversed", None)
    assert ratings(national, APRIL, members[:3]) == [1900, 1612, 1600]
    assert (verify().faults, pending_corrections(national)) == ([], [])


def test_switching_it_on_changes_no_published_list(national, members):
    plays_for(members[0], "NED", 1900)
    publish(national, APRIL)
    set_country("BEL", None)
    set_fide_for_foreign(national, True, None)
    assert pending_corrections(national) == []


def test_the_rating_follows_a_merged_record(national, members, game):
    publish(national, APRIL)
    twin = member("Aerden, Lotte")
    merge_players(twin, members[0], "The same person")
    publish_corrections(national, "One person had two records", None)
    assert entry(national, APRIL, twin).rating == 1900


@pytest.mark.parametrize(
    ("moment", "expected"), [("after", [1800, 1588]), ("before", [1900, 1594])]
)
def test_an_adjustment_of_the_same_date(national, members, game, moment, expected):
    adjust(national, APRIL, AdjustmentRow("1", 1800, None, "", "By the board", moment, 0), None)
    publish(national, APRIL)
    assert ratings(national, APRIL, members[:2]) == expected


def test_the_live_rating_is_what_the_list_will_give(national, members, game):
    assert [live_rating(national, player).new for player in members[:2]] == [1900, 1588]


def test_a_rapid_list_takes_the_rapid_rating_and_no_other_game_any(members, game):
    rapid = set_list("rapid", category="rapid")
    open_with(rapid, {members[0]: 1500})
    set_fide_for_foreign(rapid, True, None)
    plays_for(members[0], "NED", 1750, "fide_rapid")
    publish(rapid, APRIL)
    assert entry(rapid, APRIL, members[0]).rating == 1750
    with pytest.raises(Refusal, match="Only a chess list"):
        set_fide_for_foreign(set_list("draughts", rules="kndb-v3"), True, None)


def test_another_country_code_outdates_the_draft_and_none_holds_it(national, game):
    assert serious_findings(compute_draft(national)) == []
    set_country("NED", None)
    assert marks_on_draft(national).exists()
    Federation.objects.update(country="")
    assert "has no country code" in str(serious_findings(compute_draft(national))[0])


def test_the_command_needs_the_country_and_counts_whom_it_concerns(national, members):
    plays_for(members[0], "NED", 1900)
    plays_for(members[1], "GER")
    with pytest.raises(CommandError, match="no country code"):
        call_command("set_list", "national", "--foreign-ratings=fide")
    notes = StringIO()
    call_command("set_list", "national", "--foreign-ratings=fide", "--country=BEL", stderr=notes)
    assert "than BEL: 2. Those with a FIDE rating" in notes.getvalue()
    assert "2024-04-01 on: 1." in notes.getvalue()


def test_the_desk_sets_it_and_the_public_is_told(officer, national, members):
    fields = {"name": "National", "frequency": "quarterly", "month": 7, "deadline_days": 3}
    fields |= {"automatic_from": "2024-01-01", "fide_for_foreign": "on"}
    assert "has no country code" in text_of(officer.post(url_of(national), fields))
    set_country("BEL", None)
    assert "than BEL: 0." in text_of(officer.post(url_of(national), fields, follow=True))
    assert "get their FIDE rating" in text_of(officer.get("/lists/national/rules/"))


def test_a_continuous_list_follows_the_setting_until_midnight(national, members, game):
    national = set_list("national", calendar="continuous")
    with time_machine.travel("2024-04-01 12:00Z"):
        publish(national, APRIL)
        members[0].outside_ratings.update(rating=1950)
        publish(national, APRIL)
    members[0].outside_ratings.update(rating=2100)
    assert [entry(national, APRIL, members[0], number).rating for number in (1, 2)] == [1900, 1950]
    assert pending_corrections(national) == []


def test_a_federation_that_is_no_code_is_not_foreign_and_holds_the_list(national, members, game):
    plays_for(members[2], "Belgium", 2000)
    plays_for(members[3], "Atlantis")
    held = list(map(str, serious_findings(compute_draft(national))))
    assert "These federations are no code such as NED, and count as none given: Belgium." in held
    publish(national, APRIL)
    assert ratings(national, APRIL, members)[:3] == [1900, 1588, 1600]
    own = entry(national, APRIL, members[0]).edition.entries.filter(of_federation("BEL", "BEL"))
    assert {each.player for each in own} == set(members[1:])


def test_the_desk_stores_a_code_for_a_federation(members):
    form = modelform_factory(Player, PlayerForm, fields=["federation"])
    assert form({"federation": "België"}, instance=members[0]).save().federation == "BEL"
    assert "such as NED" in str(form({"federation": "Atlantis"}, instance=members[0]).errors)
