from datetime import date

import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ratings.lists.compute.differences import differences
from ratings.lists.guards import guards_lifted
from ratings.lists.models import Adjustment, Edition, Entry
from ratings.lists.publish.corrections import pending_corrections, publish_corrections
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.setup import set_list
from ratings.players.models import Player
from ratings.tournaments.models import Game
from ratings.words import Refusal
from tests.builders import APRIL, FEBRUARY, JULY, OCTOBER, OPENING, entry, member, open_with, play

MAY, AUGUST = date(2024, 5, 10), date(2024, 8, 10)


@pytest.fixture
def pair(national):
    players = member("Aerts, Ann"), member("Baert, Bo")
    open_with(national, dict.fromkeys(players, 1600))
    return players


def rescore(game, score):
    Game.objects.filter(pk=game.pk).update(white_score=score, black_score=2 - score)


def dates(editions):
    return [edition.rating_date.date for edition in editions]


def test_a_correction_makes_new_editions_for_just_the_dates_that_change(national, pair):
    ann, bo = pair
    game = play(ann, bo, 2, MAY)
    publish(national, OCTOBER)
    rescore(game, 0)
    assert dates(pending.edition for pending in pending_corrections(national)) == [JULY, OCTOBER]
    with pytest.raises(Refusal, match="Give a reason"):
        publish(national, APRIL)

    july, october = publish(national, APRIL, reason="Result reversed")
    assert (dates([july, october]), july.number, july.reason) == (
        [JULY, OCTOBER],
        2,
        "Result reversed",
    )
    assert [entry(national, JULY, ann, number).rating for number in (1, 2)] == [1612, 1588]
    assert {(each.player, each.rating_change) for each in differences(july)} == {
        (ann.pk, -24),
        (bo.pk, 24),
    }
    assert (verify().faults, verify().pending) == ([], [])


def test_a_correction_that_the_officer_has_not_seen_is_refused(national, pair):
    game = play(*pair)
    publish(national, JULY)
    rescore(game, 1)
    seen = [pending.digest for pending in pending_corrections(national)]
    rescore(game, 0)
    with pytest.raises(Refusal, match="changed since you looked"):
        publish_corrections(national, "Drawn", None, seen=seen)
    assert not Edition.objects.filter(number=2).exists()


def test_a_late_game_waits_unless_it_is_put_in_its_own_period(national, pair):
    publish(national, APRIL)
    play(*pair)
    assert pending_corrections(national) == []
    assert rate_in_own_period(national, None) == 1
    publish(national, APRIL, reason="Report lost in the post")
    publish(national, JULY)
    assert [entry(national, day, pair[0]).period_games for day in (APRIL, JULY)] == [1, 0]


def test_renaming_breaks_no_digest(national, pair):
    play(*pair)
    publish(national, APRIL)
    Player.objects.filter(pk=pair[0].pk).update(name="Zwart, Ann", member_id="99")
    verdict = verify()
    assert (verdict.checked, verdict.faults, verdict.pending) == (2, [], [])


def test_erasing_a_juniors_birth_year_moves_nothing(national):
    set_list("national", rules="fide")
    junior = member("Claes, Cas", birth_year=2012)
    open_with(national, {junior: 1600})
    play(junior, 1600)
    publish(national, APRIL)
    Player.objects.update(birth_year=None, erased=True)
    assert (entry(national, APRIL, junior).rating, verify().pending) == (1620, [])


def test_a_merged_records_standing_goes_to_a_survivor_without_one(national, pair):
    survivor = member("Aerts, Anne", start=FEBRUARY)
    Player.objects.filter(pk=pair[0].pk).update(merged_into=survivor)
    (april,) = publish(national, APRIL)
    assert dict(april.entries.values_list("player", "rating")) == {
        survivor.pk: 1600,
        pair[1].pk: 1600,
    }


def test_importing_the_opening_again_needs_a_reason_and_keeps_the_others(national, pair):
    ann = pair[0]
    publish(national, APRIL)
    assert open_with(national, {ann: 1600}).number == 1
    with pytest.raises(Refusal, match="Give a reason"):
        open_with(national, {ann: 1660})
    with pytest.raises(Refusal, match="already began on 2024-01-01"):
        open_with(national, {ann: 1660}, day=APRIL)
    open_with(national, {ann: 1660}, reason="Typing error")
    assert [entry(national, APRIL, player).rating for player in pair] == [1660, 1600]


@pytest.mark.django_db(transaction=True)
def test_verify_names_an_edition_that_was_tampered_with(national, pair):
    with guards_lifted(connection):
        Entry.objects.filter(player=pair[0]).update(rating=2000)
    assert [str(fault) for fault in verify().faults] == [
        f"National, {OPENING} (1) differs: Its stored entries do not give its digest."
    ]


STARTS = [
    {"rating": 1160, "games": 99},
    {"rating": 1995, "games": 400},
    {"rating": 1400, "games": 18},
    {},
]
games = st.tuples(
    st.permutations(range(len(STARTS))), st.integers(0, 2), st.sampled_from([FEBRUARY, MAY, AUGUST])
)
mendings = st.tuples(
    st.sampled_from(["rescore", "void", "add", "adjust"]), st.integers(0, 99), games
)


def mend(national, players, kind, which, sides, score, day):
    stored = Game.objects.order_by("id")
    game = stored[which % stored.count()]
    if kind == "rescore":
        rescore(game, score)
    elif kind == "void":
        stored.filter(pk=game.pk).update(void_reason="Not played")
    elif kind == "add":
        play(players[sides[0]], players[sides[1]], score, day)
    else:
        Adjustment.objects.create(
            rating_list=national,
            date=national.calendar.after(day),
            player=players[sides[0]],
            moment="before" if score else "after",
            rating=1500 + which,
            reason="Decision",
        )


def figures(national, players, first_games, changes, *, as_corrections):
    with transaction.atomic():
        for sides, score, day in first_games:
            play(players[sides[0]], players[sides[1]], score, day)
        if as_corrections:
            publish(national, OCTOBER)
        for kind, which, game in changes:
            mend(national, players, kind, which, *game)
            if as_corrections:
                rate_in_own_period(national, None)
                publish_corrections(national, "Mended", None)
        publish(national, OCTOBER)
        entries = Entry.objects.filter(edition__in=Edition.objects.current())
        fields = ["edition__rating_date__date", "player", "rating", "games", "rating_class", "rank"]
        found = list(entries.order_by(*fields[:2]).values_list(*fields))
        transaction.set_rollback(True)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["kbsb-practice", "fide"])
def test_any_sequence_of_corrections_ends_where_a_fresh_database_does(national, rules):
    set_list("national", rules=rules)
    players = [member(f"Player {number}") for number in range(len(STARTS))]
    open_with(national, dict(zip(players, STARTS, strict=True)))

    @settings(
        max_examples=15, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
    )
    @given(st.lists(games, min_size=3, max_size=12), st.lists(mendings, min_size=1, max_size=4))
    def check(first_games, changes):
        scenario = national, players, first_games, changes
        assert figures(*scenario, as_corrections=True) == figures(*scenario, as_corrections=False)

    check()
