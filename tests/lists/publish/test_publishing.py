from datetime import UTC, date, datetime

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from ratings.lists.compute.entries import sheet_of
from ratings.lists.dates import next_date
from ratings.lists.deadlines import counts_for
from ratings.lists.in_force import official_edition
from ratings.lists.models import Edition, EditionRecord, Entry, RatedGame
from ratings.lists.publish.drafts import approve_draft, compute_draft
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.words import Refusal
from tests.builders import APRIL, JULY, OPENING, entry, member, open_with, play, tournament


@pytest.fixture
def ann(national):
    player = member("Aerts, Ann", club="101")
    open_with(national, {player: 1700})
    return player


def test_the_worked_example_comes_out_of_the_database(national, ann):
    for guest, score in [(1800, 2), (1650, 1), (2200, 0)]:
        play(ann, guest, score)
    publish(national, APRIL)
    april = entry(national, APRIL, ann)
    assert (april.rating, april.change, april.games, april.period_games) == (1712, 12, 153, 3)
    assert (april.rank, april.club.code, april.rating_class) == (1, "101", "C")
    assert [line.opponent_rating for line in sheet_of(april).lines] == [1800, 1650, 2200]


def test_the_command_does_not_spend_a_lists_opening_on_no_members(national):
    with pytest.raises(CommandError, match="no members yet"):
        call_command("publish", "--list", "national", "--date", str(APRIL))
    assert not Edition.objects.exists()


def test_earlier_unpublished_dates_come_first(national, ann):
    editions = publish(national, JULY)
    assert [edition.rating_date.date for edition in editions] == [APRIL, JULY]
    assert publish(national, JULY) == []


@pytest.mark.parametrize(
    ("day", "received", "waived", "rated_on"),
    [
        (date(2024, 3, 29), datetime(2024, 3, 29, 22, 59, 59, tzinfo=UTC), False, APRIL),
        (date(2024, 3, 29), datetime(2024, 3, 29, 23, 0, tzinfo=UTC), False, JULY),
        (date(2024, 3, 31), datetime(2024, 5, 1, tzinfo=UTC), True, APRIL),
        (date(2024, 4, 1), datetime(2024, 4, 1, tzinfo=UTC), True, JULY),
        (date(2024, 1, 1), datetime(2024, 2, 1, tzinfo=UTC), False, APRIL),
    ],
)
def test_a_game_is_rated_once_on_the_first_date_whose_deadline_it_met(
    national, ann, day, received, waived, rated_on
):
    game = play(ann, 1700, day=day, received_at=received, deadline_waived=waived)
    assert counts_for(national, day, None if waived else received) == rated_on
    publish(national, JULY)
    assert [rated.rating_date.date for rated in game.ratings.all()] == [rated_on]
    assert entry(national, JULY, ann).rating == 1712


def test_games_count_by_day_and_tournament_not_by_arrival(national):
    player = member("Baert, Bo")
    open_with(national, {player: {"rating": 1500, "games": 99}})
    play(player, 1500, 0, event=tournament("Zomer"))
    play(player, 1500, 2, event=tournament("Été"))
    publish(national, APRIL)
    assert entry(national, APRIL, player).rating == 1500 + 16 - 12


def test_void_and_unplayed_games_move_nothing(national, ann):
    play(ann, 1700, void_reason="Never played")
    play(ann, 1700, event=tournament("Called off", void_reason="Fraud"))
    play(ann, 1700, played=False)
    publish(national, APRIL)
    april = entry(national, APRIL, ann)
    assert (april.rating, [line.counted for line in sheet_of(april).lines]) == (1700, [False])


def test_someone_who_joins_after_the_date_is_a_guest(national, ann):
    later = member("Claes, Cas", start=date(2024, 5, 1))
    game = play(ann, later)
    game.black_rating = 1800
    game.save()
    (april,) = publish(national, APRIL)
    assert [(each.player, each.rating) for each in april.entries.all()] == [(ann, 1715)]


def test_an_imported_rating_waits_for_the_day_its_owner_joins(national):
    later = member("Claes, Cas", start=date(2024, 5, 1))
    open_with(national, {later: 1800})
    play(later, 1800)
    publish(national, JULY)
    july = entry(national, JULY, later)
    assert (july.rating, july.games, july.rank) == (1800, 150, 1)


@pytest.mark.parametrize(
    ("day", "cause"),
    [
        (date(2024, 4, 2), "nearest are 2024-04-01 and 2024-07-01"),
        (date(2023, 10, 1), "has gone past it"),
        (date(2124, 4, 1), "too far ahead"),
    ],
)
def test_a_wrong_date_is_refused(national, ann, day, cause):
    with pytest.raises(Refusal, match=cause):
        publish(national, day)
    assert Edition.objects.count() == 1


def test_a_list_without_an_opening_starts_after_its_first_game(national):
    play(member("Aerts, Ann"), 1500)
    assert next_date(national) == APRIL
    assert len(publish(national, JULY)) == 2


@time_machine.travel("2024-03-30 12:00Z")
def test_a_list_approved_early_is_official_from_its_date(national, ann):
    approve_draft(compute_draft(national), None)
    assert official_edition(national).rating_date.date == OPENING
    assert official_edition(national, APRIL).rating_date.date == APRIL


def test_a_draft_settles_nothing_and_is_published_once(national, ann):
    play(ann, 1700)
    compute_draft(national)
    draft = compute_draft(national)
    assert (RatedGame.objects.count(), next_date(national)) == (0, APRIL)
    assert approve_draft(draft, None) == approve_draft(draft, None) == draft
    assert (RatedGame.objects.count(), Edition.objects.count()) == (1, 2)
    assert verify().faults == []


def test_a_stale_draft_is_not_published(national, ann):
    draft = compute_draft(national)
    play(ann, 1700)
    with pytest.raises(Refusal, match="Compute it again"):
        approve_draft(draft, None)


def copy_an_entry():
    copy = Entry.objects.get()
    copy.pk, copy.player = None, member("Baert, Bo")
    copy.save()


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: Entry.objects.update(rating=2800),
        lambda: Entry.objects.all().delete(),
        lambda: Edition.objects.update(published_at=None),
        lambda: Edition.objects.get().save(),
        lambda: Edition.objects.all().delete(),
        lambda: EditionRecord.objects.update(inputs=b""),
        lambda: connection.cursor().execute("DELETE FROM lists_edition"),
        copy_an_entry,
    ],
)
def test_a_published_edition_cannot_be_changed(national, ann, tamper):
    with pytest.raises(IntegrityError), transaction.atomic():
        tamper()
    assert entry(national, OPENING, ann).rating == 1700


@pytest.mark.parametrize("table", ["lists_ratingdate", "lists_ratinglist", "tournaments_game"])
def test_not_even_sql_can_delete_what_a_rated_game_points_to(national, ann, table):
    play(ann, 1800, 2)
    publish(national, APRIL)
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        connection.check_constraints()
    assert RatedGame.objects.get().rating_date.date == APRIL
