"""Under `elo`, a win between equals is 16 points, and one at 1516 against 1484 is 14.53."""

from datetime import date, timedelta

import pytest

from ratings.engine.registry import make_rules, rule_set_names
from ratings.formats.adjustments_table import AdjustmentRow
from ratings.lab.past import Past
from ratings.lab.replaying import always
from ratings.lists.dates import next_date
from ratings.lists.in_force import official_edition
from ratings.lists.marks import marks_on_published
from ratings.lists.models import Edition, RatedGame
from ratings.lists.publish.continuous import Update, update_list
from ratings.lists.publish.corrections import pending_corrections
from ratings.lists.publish.drafts import approve_draft, compute_draft, edition_seen
from ratings.lists.publish.due import run_due
from ratings.lists.publish.publishing import publish
from ratings.lists.publish.verifying import verify
from ratings.lists.settings.adjusting import adjust
from ratings.lists.settings.setup import set_list
from ratings.tournaments.amending import correct_result
from ratings.words import Refusal
from tests.builders import evening_list, member, open_with, play, tournament

TUESDAY = date(2024, 3, 5)
WEDNESDAY, NEXT_WEEK = TUESDAY + timedelta(1), TUESDAY + timedelta(7)


@pytest.fixture
def on(time_machine):
    return lambda day, hour="20:00": time_machine.move_to(f"{day} {hour}Z")


@pytest.fixture
def club(national, on):
    on(TUESDAY)
    national.delete()
    return evening_list()


@pytest.fixture
def ann(club):
    return member("Aerts, Ann")


@pytest.fixture
def bob(club):
    return member("Baert, Bob")


def ratings(club):
    return list(official_edition(club).entries.order_by("player").values_list("rating", flat=True))


def editions():
    published = Edition.objects.published().order_by("pk")
    return list(published.values_list("rating_date__date", "number"))


def assert_settled():
    verdict = verify()
    assert (verdict.faults, verdict.pending) == ([], [])
    assert not marks_on_published().exists()


def test_todays_games_count_and_a_second_batch_is_an_update(club, ann, bob):
    play(ann, bob, day=TUESDAY)
    assert "Published Club of 2024-03-05, edition 1" in str(run_due()[0])
    assert ratings(club) == [1516, 1484]
    play(ann, bob, day=TUESDAY)
    second = update_list(club).edition
    assert ratings(club) == [1532, 1468]
    assert (second.number, second.is_update, second.is_correction) == (2, True, False)
    assert second.reason == "Brought up to date on the same day. Games: 2."
    assert RatedGame.objects.count() == 2
    assert_settled()


def test_nothing_new_makes_no_edition(club, ann, bob, on):
    assert (run_due(), update_list(club)) == ([], Update())
    play(ann, bob, day=TUESDAY)
    run_due()
    for day in (TUESDAY, WEDNESDAY):
        on(day)
        assert (run_due(), update_list(club), publish(club, day)) == ([], Update(), [])
    assert editions() == [(TUESDAY, 1)]


def test_a_first_list_rates_years_of_results_day_by_day(club, ann, bob):
    play(ann, bob, day=date(2019, 5, 7))
    play(ann, bob, day=date(2021, 5, 4))
    run_due()
    assert (editions(), ratings(club)) == ([(TUESDAY, 1)], [1531, 1469])


def test_a_late_game_is_in_the_next_edition_and_tomorrows_waits_for_midnight(club, ann, bob, on):
    play(ann, bob, day=WEDNESDAY)
    on(TUESDAY, "22:59")
    assert run_due() == []
    on(TUESDAY, "23:00")  # Midnight in Brussels
    run_due()
    on(NEXT_WEEK)
    play(ann, bob, day=TUESDAY)
    run_due()
    assert (editions(), ratings(club)) == ([(WEDNESDAY, 1), (NEXT_WEEK, 1)], [1531, 1469])
    assert_settled()


def test_a_correction_of_todays_game_comes_out_by_itself(club, ann, bob):
    game = play(ann, bob, day=TUESDAY)
    run_due()
    correct_result(game, 0, 2, None)
    run_due()
    assert ratings(club) == [1484, 1516]
    assert_settled()


def test_a_change_to_an_earlier_day_stays_pending_and_does_not_block_tonight(club, ann, bob, on):
    game = play(ann, bob, day=TUESDAY)
    run_due()
    on(NEXT_WEEK)
    correct_result(game, 1, 1, None)
    assert run_due() == []
    for _ in range(2):
        play(ann, bob, day=NEXT_WEEK)
        run_due()
    assert ratings(club) == [1545, 1455]
    assert marks_on_published().exists()
    assert [each.edition.rating_date.date for each in pending_corrections(club)] == [
        TUESDAY,
        NEXT_WEEK,
    ]
    assert all(each.is_correction for each in publish(club, TUESDAY, reason="It was a draw."))
    assert ratings(club) == [1532, 1468]
    assert_settled()


def test_a_change_that_midnight_overtakes_is_a_pending_correction(club, ann, bob, on):
    game = play(ann, bob, day=TUESDAY)
    run_due()
    correct_result(game, 1, 1, None)
    on(WEDNESDAY)
    assert run_due() == []
    assert marks_on_published().exists()


def test_a_list_that_opened_today_rates_todays_games(club, ann, bob, on):
    open_with(club, {ann: 1600, bob: 1600}, TUESDAY)
    assert run_due() == []
    for expected in ([1616, 1584], [1632, 1568]):
        play(ann, bob, day=TUESDAY)
        run_due()
        assert ratings(club) == expected
    on(NEXT_WEEK)
    play(ann, bob, 1, day=NEXT_WEEK)  # Ann expects 0.591, and loses 2.9
    run_due()
    assert ratings(club) == [1629, 1571]
    assert_settled()
    assert verify().checked == 3
    open_with(club, {ann: 1700, bob: 1700}, TUESDAY, reason="The wrong file.")
    assert ratings(club) == [1729, 1671]
    assert_settled()


def test_an_adjustment_makes_an_edition_but_a_new_member_waits_for_one(club, ann, bob, on):
    play(ann, bob, day=TUESDAY)
    run_due()
    on(WEDNESDAY)
    member("Claes, Cis", start=WEDNESDAY)
    assert run_due() == []
    for rating in (1800, 1900):
        row = AdjustmentRow(ann.member_id, rating, None, "", "Her strength", "after", 0)
        adjust(club, WEDNESDAY, row, None)
        run_due()
        assert ratings(club) == [rating, 1484, None]
    on(NEXT_WEEK)
    member("Dils, Dora", start=NEXT_WEEK)
    assert len(publish(club, NEXT_WEEK)) == 1
    assert_settled()


def test_the_gate_lets_an_evening_of_unrated_newcomers_pass(club, ann, bob):
    set_list("club", rules="kbsb")
    play(ann, bob, day=TUESDAY)
    assert update_list(club).edition.totals["rated"] == 0


def test_each_update_can_wait_for_approval(
    club, ann, bob, admin_user, mailoutbox, django_capture_on_commit_callbacks
):
    club.needs_approval = True
    club.save()
    for number in (1, 2):
        play(ann, bob, day=TUESDAY)
        with django_capture_on_commit_callbacks(execute=True):
            assert "wait for approval" in str(run_due()[0])
            run_due()
        assert (len(editions()), len(mailoutbox)) == (number - 1, number)
        digest = Edition.objects.get(published_at=None).digest
        for _ in range(2):
            assert approve_draft(edition_seen(club, TUESDAY, digest), None).number == number
    assert approve_draft(compute_draft(club), None).number == 2
    assert (run_due(), ratings(club)) == ([], [1532, 1468])


def test_it_is_not_published_ahead_but_a_past_day_can_be(club, ann, bob):
    for day in (date(2024, 2, 27), TUESDAY):
        play(ann, bob, day=day)
    with pytest.raises(Refusal, match="not published ahead"):
        publish(club, WEDNESDAY)
    assert publish(club, date(2024, 2, 27))[0].totals["games"] == 1


def test_fide_rates_an_event_on_its_last_day_however_many_lists_it_missed(club, ann, bob, on):
    set_list("club", rules="fide")
    open_with(club, {ann: 1800, bob: 1800}, date(2024, 3, 1))
    play(ann, bob, day=TUESDAY, event=tournament("Two days", TUESDAY, WEDNESDAY))
    assert run_due() == []
    for day in (WEDNESDAY + timedelta(n) for n in range(5)):
        on(day)
        play(ann, bob, 1, day=day)
        run_due()
    play(ann, bob, day=date(2024, 3, 2))
    run_due()
    assert (official_edition(club).totals["games"], RatedGame.objects.count()) == (2, 7)
    set_list("club", calendar="monthly")
    assert pending_corrections(club) == []


def test_the_calendar_changes_both_ways_without_a_correction(club, ann, bob, on):
    play(ann, bob, day=TUESDAY)
    run_due()
    club = set_list("club", calendar="weekly")
    play(ann, bob, day=TUESDAY)
    monday = date(2024, 3, 11)
    assert (run_due(), next_date(club)) == ([], monday)
    on(monday)
    run_due()
    notes = []
    club = set_list("club", calendar="continuous", tell=notes.append)
    assert "New results count from 2024-03-12" in str(notes[0])
    play(ann, bob, day=monday)
    assert run_due() == []
    on(NEXT_WEEK)
    run_due()
    assert editions() == [(TUESDAY, 1), (monday, 1), (NEXT_WEEK, 1)]
    assert pending_corrections(club) == []


def test_a_weekly_list_has_the_weekends_games_and_is_not_held_by_a_quiet_week(club, ann, bob, on):
    set_list("club", calendar="weekly")
    play(ann, bob, day=date(2024, 3, 10))
    on(date(2024, 3, 18))
    run_due()
    assert editions() == [(date(2024, 3, 11), 1), (date(2024, 3, 18), 1)]
    assert Edition.objects.current().first().totals["games"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("rules", rule_set_names())
def test_every_rule_set_rates_evenings_and_the_lab_replays_them(club, ann, bob, on, rules):
    set_list("club", rules=rules, category="standard")
    open_with(club, {ann: 1700, bob: 1700}, TUESDAY)
    for day in (TUESDAY, TUESDAY, NEXT_WEEK):
        on(day)
        play(ann, bob, day=day)
        assert update_list(club).edition
    assert official_edition(club).entries.get(player=ann).last_played == NEXT_WEEK
    assert_settled()
    *_, (published, (tried,)) = Past.of(club).replay([always(make_rules("elo"))])
    assert (published.ratings.tolist(), tried.ratings.tolist()) == (ratings(club), [1745, 1655])


def test_a_draft_made_by_hand_outlives_the_job_and_shows_a_new_member(club, ann, bob, on):
    play(ann, bob, day=TUESDAY)
    run_due()
    on(WEDNESDAY)
    member("Claes, Cis", start=WEDNESDAY)
    digest = compute_draft(club).digest
    run_due()
    assert approve_draft(edition_seen(club, WEDNESDAY, digest), None).totals["members"] == 3


def test_the_lab_rates_todays_games_once(club, ann, bob):
    play(ann, bob, day=TUESDAY)
    run_due()
    ((_, (tried,)),) = Past.up_to(club, TUESDAY).replay([always(make_rules("elo", {"k": 20}))])
    assert tried.ratings.tolist() == [1510, 1490]
