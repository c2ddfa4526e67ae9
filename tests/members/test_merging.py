from datetime import date

import pytest

from ratings.lists.models import Adjustment
from ratings.lists.publish.corrections import pending_corrections, publish_corrections
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.members.duplicates import mark_namesakes
from ratings.members.merging import merge_players, undo_merge
from ratings.players.memberships import lapse, transfer
from ratings.players.models import Club, Membership, Merge, OutsideRating, Player
from ratings.players.search import search_players
from ratings.players.spans import describe
from ratings.players.stored_spans import spans_of
from ratings.tournaments.models import Game, Participant, Spelling
from ratings.tournaments.voiding import (
    restore_games,
    restore_tournament,
    void_games,
    void_tournament,
)
from ratings.words import Refusal
from tests.builders import APRIL, JULY, OPENING, entry, member, open_with, play


def snapshot():
    models = (Player, Membership, OutsideRating, Participant, Spelling, Adjustment, Game)
    return [list(model.objects.order_by("pk").values()) for model in models]


@pytest.fixture
def twins(national):
    ann = member("Cool, Ann", club="1", start=date(2020, 1, 1), end=date(2024, 5, 31))
    twin = member("Cool, Anne", club="2", start=date(2023, 1, 1), birth_year=1990, fide_id="77")
    Membership.objects.create(player=twin, start=date(2010, 1, 1), end=date(2011, 1, 1))
    rival = member("Dam, Bea")
    open_with(national, {ann: 1700, twin: 1500, rival: 1700})
    play(twin, rival)
    publish(national, APRIL)
    for player, rating in ((ann, 1600), (twin, 1650)):
        player.outside_ratings.create(source="fide", rating=rating, known_from=JULY)
        player.spellings.create(name_key="a cool")
    twin.outside_ratings.create(source="national", rating=1400, known_from=JULY)
    twin.adjustments.create(rating_list=national, date=JULY, games=300, reason="Count")
    return ann, twin, rival


def test_a_merge_keeps_every_game_and_both_ids(twins, national):
    ann, twin, rival = twins
    merge_players(ann, twin, "One person")
    assert search_players(twin.member_id) == [ann]
    assert (ann.name, ann.birth_year, ann.fide_id) == ("Cool, Ann", 1990, "77")
    assert describe(spans_of(ann)) == (
        "2010-01-01 – 2011-01-01; 2020-01-01 – 2024-05-31 (1); 2024-06-01 – … (2)"
    )
    assert dict(ann.outside_ratings.values_list("source", "rating")) == {
        "fide": 1600,
        "national": 1400,
    }
    assert not verify().faults and entry(national, APRIL, ann).rating == 1700

    publish_corrections(national, "Merged", None)

    # A win between equals, at K 24.
    assert [entry(national, APRIL, each).rating for each in (ann, rival)] == [1712, 1688]


@pytest.mark.parametrize("hidden", [(), (0,), (1,), (0, 1)])
def test_undoing_is_exact(twins, national, hidden):
    ann, twin, _ = twins
    Player.objects.filter(pk__in=[twins[at].pk for at in hidden]).update(hidden=True)
    before = snapshot()
    merge_players(ann, twin, "One person")
    assert ann.hidden == twin.hidden == bool(hidden)
    undo_merge(twin, "Two after all")
    assert snapshot() == before
    assert pending_corrections(national) == []


def test_hiding_the_survivor_hides_the_merged_record(twins):
    ann, twin, _ = twins
    merge_players(ann, twin, "One person")
    ann.hidden = True
    ann.save()
    assert Player.objects.get(pk=twin.pk).hidden


def test_undoing_a_merge_hides_again_whoever_was_hidden(twins):
    ann, twin, _ = twins
    Player.objects.filter(pk=twin.pk).update(hidden=True)
    merge_players(ann, twin, "One person")
    ann.hidden = False
    ann.save()
    undo_merge(twin, "Two after all")
    assert list(Player.objects.filter(hidden=True)) == [twin]


def test_a_void_game_between_merged_records_cannot_count_again(twins):
    _, twin, rival = twins
    game = Game.objects.get()
    void_games([game], "Not played", None)
    merge_players(rival, twin, "One person")
    with pytest.raises(Refusal, match="paired with themselves"):
        restore_games([game], None)
    void_tournament(game.tournament, "Not played", None)
    restore_games([game], None)
    with pytest.raises(Refusal, match="paired with themselves"):
        restore_tournament(game.tournament, None)
    assert not Game.objects.valid().exists()


def test_refusals(twins):
    ann, twin, rival = twins
    with pytest.raises(Refusal, match="played each other"):
        merge_players(rival, twin, "?")
    with pytest.raises(Refusal, match="two different"):
        merge_players(ann, ann, "?")
    with pytest.raises(Refusal, match="not merged"):
        undo_merge(twin, "?")
    merge_players(ann, twin, "One person")
    with pytest.raises(Refusal, match="already been merged"):
        merge_players(ann, twin, "Pressed twice")
    merge_players(member("Cool, A.", start=OPENING), ann, "Again")
    with pytest.raises(Refusal, match="Undo that merge first"):
        undo_merge(twin, "?")


MARCH = date(2024, 3, 1)
LAPSED = "2010-01-01 – 2020-12-31 (1)"


@pytest.fixture
def merged(request, db):
    """A lapsed member, and a member since the given day who was merged into her."""
    old = member("Cool, Ann", club="1", start=date(2010, 1, 1), end=date(2020, 12, 31))
    new = member("Cool, Anne", club="2", start=getattr(request, "param", OPENING))
    merge_players(old, new, "One person")
    return old, new


@pytest.mark.parametrize("merged", [OPENING, date(2019, 1, 1)], indirect=True)
@pytest.mark.parametrize("by_the_first_release", [False, True])
def test_a_lapsed_member_is_lapsed_again_after_a_transfer_and_an_undo(merged, by_the_first_release):
    old, new = merged
    merge = Merge.objects.get()
    since = "2024-01-01" if merge.moved["memberships"] else "2019-01-01"
    if by_the_first_release:
        del merge.moved["own_days"], merge.moved["earlier"]
        merge.save()
    transfer(old, Club.objects.create(code="3"), MARCH)
    undo_merge(new, "Two after all")
    assert describe(spans_of(old)) == LAPSED
    assert describe(spans_of(new)) == f"{since} – 2024-02-29 (2); 2024-03-01 – … (3)"


@pytest.mark.parametrize(
    ("day", "left"),
    [(MARCH, "2024-01-01 – 2024-02-29 (2)"), (OPENING, "2024-01-01 – 2024-01-01 (2)")],
)
def test_a_lapse_goes_back_with_the_membership_that_it_ended(merged, day, left):
    old, new = merged
    lapse(old, day)
    undo_merge(new, "Two after all")
    assert [describe(spans_of(each)) for each in merged] == [LAPSED, left]


def test_a_renewal_goes_back_with_its_membership(db):
    old = member("Cool, Ann", club="1", start=date(2010, 1, 1), end=date(2020, 12, 31))
    new = member("Cool, Anne", club="2", start=OPENING, end=date(2024, 8, 31))
    merge_players(old, new, "One person")
    old.memberships.create(club=Club.objects.get(code="2"), start=date(2024, 9, 1))
    undo_merge(new, "Two after all")
    assert [describe(spans_of(each)) for each in (old, new)] == [LAPSED, "2024-01-01 – … (2)"]


def test_the_survivor_keeps_a_transfer_of_their_own_membership(db):
    ann = member("Cool, Ann", club="1", start=OPENING)
    earlier = member("Cool, Anne", club="2", start=date(2020, 1, 1), end=date(2023, 12, 31))
    merge_players(ann, earlier, "One person")
    transfer(ann, Club.objects.get(code="2"), MARCH)
    undo_merge(earlier, "Two after all")
    assert describe(spans_of(ann)) == "2024-01-01 – 2024-02-29 (1); 2024-03-01 – … (2)"
    assert describe(spans_of(earlier)) == "2020-01-01 – 2023-12-31 (2)"


def test_merges_into_one_record_are_undone_from_the_last(db):
    ann, second, third = (member("Cool, Ann", hidden=bool(n)) for n in range(3))
    before = snapshot()
    for record in (second, third):
        merge_players(ann, record, "One person")
    with pytest.raises(Refusal, match="Player 3 was merged into 1 later"):
        undo_merge(second, "?")
    for record in (third, second):
        undo_merge(record, "Three after all")
    assert snapshot() == before


def test_undoing_a_merge_of_the_first_release_shows_no_other_hidden_record(db):
    ann, second, third = (member("Cool, Ann", hidden=bool(n)) for n in range(3))
    for record in (second, third):
        merge_players(ann, record, "One person")
    for merge in Merge.objects.all():
        del merge.moved["earlier"]
        merge.save()
    undo_merge(second, "Two after all")
    assert Player.objects.filter(hidden=True).count() == 3


def test_two_who_were_merged_meanwhile_are_not_noted_as_two_people(merged):
    with pytest.raises(Refusal, match="Player 2 has already been merged"):
        mark_namesakes(*merged)
