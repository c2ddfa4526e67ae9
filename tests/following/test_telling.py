from datetime import date, timedelta

import pytest
from django.utils import timezone

from ratings.base.models import Mail
from ratings.following import telling
from ratings.following.follows import stop_following
from ratings.following.models import Follow
from ratings.history.importing import import_history
from ratings.lists.marks import mark_list
from ratings.lists.publish.continuous import update_list
from ratings.lists.publish.publishing import publish
from ratings.members.erasing.person import erase_person
from ratings.members.merging import merge_players, undo_merge
from tests.builders import APRIL, JULY, OCTOBER, evening_list, member, open_with, play
from tests.following.steps import LOST, WON, correct, follower, on, told


def second_list(pair):
    with on(1, 1):
        other = evening_list(calendar="quarterly", slug="other", k=40)
        open_with(other, {pair.an: 1500, pair.bert: 1500})
        assert told() == []
    return other


def test_a_list_gives_one_mail_with_both_figures_the_sheet_and_a_way_out(pair):
    publish(pair.list, APRIL)
    assert not Mail.objects.exists()
    assert (told(), told()) == ([WON], [])
    mail, stop = Mail.objects.get(), f"http://localhost:8000/following/{pair.follow.key}/stop/"
    assert mail.to == "fan@example.org"
    assert mail.body.splitlines() == [
        *("Lefèvre, An", "", f"{pair.list}, list of 1 April 2024", "1600 → 1610 (+10)"),
        *("The sheet with the working:", "http://localhost:8000/players/1/club/2024-04-01/", ""),
        *("You follow this player at Klassement. To stop:", stop),
    ]
    assert mail.headers == {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def test_each_follower_reads_their_own_language(pair):
    follower(pair.an, "ami@example.org", "fr")
    publish(pair.list, APRIL)
    told()
    assert "1er avril 2024" in Mail.objects.get(to="ami@example.org").body
    assert "1 April 2024" in Mail.objects.get(to="fan@example.org").body


def test_nobody_is_mailed_who_did_not_confirm_came_later_or_follows_an_idle_player(pair):
    pair.follow.delete()
    follower(member("Idle, Ida"))
    Follow.objects.create(player=pair.an, email="unsure@example.org", language="en")
    publish(pair.list, APRIL)
    follower(pair.an, "late@example.org")
    assert told() == []


def test_a_correction_of_several_dates_gives_one_mail_without_a_hidden_name(pair):
    member("Zwart, Philo", hidden=True)
    publish(pair.list, APRIL)
    told()
    with on(7, 1):
        publish(pair.list, JULY)
        assert told() == []
        assert len(correct(pair, 0, "Philo Zwart saw the game")) == 2
        assert told() == [LOST]
    body = Mail.objects.latest("pk").body
    assert "Corrected. Reason: […] saw the game" in body and "/club/2024-07-01/" in body


def test_a_change_that_is_undone_before_the_mail_is_not_told(pair):
    publish(pair.list, APRIL)
    told()
    assert correct(pair, 0) and correct(pair, 2)
    assert told() == []


def test_lists_that_come_out_or_are_corrected_together_share_a_mail(pair):
    other = second_list(pair)
    publish(pair.list, APRIL)
    assert told() == []
    publish(other, APRIL)
    assert told() == [f"{WON}, 1500 → 1520 (+20)"]
    with on(4, 2):
        mark_list(other, APRIL)
        correct(pair, 0)
        assert told() == []
        correct(pair, 0, rating_list=other)
        assert told() == [f"{LOST}, 1520 → 1480 (−40)"]


def test_a_list_that_stays_away_holds_the_mail_for_a_quarter_of_an_hour(pair):
    second_list(pair)
    publish(pair.list, APRIL)
    with on(4, 1, 12, 16):
        assert told() == [WON]


def test_a_list_that_is_approved_early_is_told_on_its_date(pair):
    with on(3, 31):
        publish(pair.list, APRIL)
        assert told() == []
    assert told() == [WON]


def test_a_list_that_is_approved_early_waits_at_midnight_for_one_that_is_due(pair):
    other = second_list(pair)
    with on(3, 31):
        publish(pair.list, APRIL)
    with on(3, 31, 22, 2):  # Past midnight in Brussels.
        assert told() == []
        publish(other, APRIL)
        assert told() == [f"{WON}, 1500 → 1520 (+20)"]


def test_a_correction_just_before_the_next_list_is_told_apart_from_it(pair):
    publish(pair.list, APRIL)
    told()
    with on(7, 1):
        correct(pair, 0)
        play(pair.an, 1590, day=date(2024, 5, 1), received_at=timezone.now() - timedelta(days=30))
        publish(pair.list, JULY)
        assert (told(), told()) == ([f"{LOST}, 1590 → 1600 (+10)"], [])
    correction, july = Mail.objects.latest("pk").body.split("\n\n")[1:3]
    assert "Reason: The result was wrong" in correction and "/2024-04-01/" in correction
    assert "Reason" not in july and "/2024-07-01/" in july


def test_a_list_opened_between_a_deadline_and_its_date_tells_of_that_date(pair):
    with on(3, 31):
        late = evening_list(calendar="quarterly", slug="late", k=40)
        late.deadline_days = 3
        late.save()
        open_with(late, {pair.an: 1500, pair.bert: 1500})
        assert late.catches_up(APRIL, late.usual_deadline(APRIL))
        assert told() == []
    publish(pair.list, APRIL)
    publish(late, APRIL)
    assert told() == [f"{WON}, 1500 → 1520 (+20)"]


def test_a_continuous_list_gives_one_mail_when_the_day_is_over(db):
    with on(1, 1):
        club, an = evening_list(k=20), member("Lefèvre, An")
        rivals = [member(f"Rival, {name}") for name in "ABC"]
        open_with(club, dict.fromkeys([an, *rivals], 1600))
        follower(an)
    for hour, rival in enumerate(rivals, 17):
        with on(2, 10, hour):
            play(an, rival, 1 if hour < 19 else 2, received_at=timezone.now())
            assert update_list(club).edition
            assert told() == []
    with on(2, 10, 23, 5):  # Past midnight in Brussels.
        assert (told(), told()) == ([WON], [])


def test_back_dates_mail_nobody_and_the_next_list_starts_from_them(pair):
    with on(7, 5):
        publish(pair.list, APRIL)
        assert told() == []
        play(pair.an, 1610, 0, day=date(2024, 5, 1))
        publish(pair.list, JULY)
        assert told() == ["Lefèvre, An · 1610 → 1600 (−10)"]


def test_opening_a_list_and_catching_up_on_it_mail_nobody(pair):
    with on(10, 5):
        late = evening_list(calendar="quarterly", slug="late", k=20)
        open_with(late, {pair.an: 1500, pair.bert: 1500})
    with on(10, 5, 13):
        assert told() == []
        assert publish(late, OCTOBER)[-1].entries.get(player=pair.an).rating == 1510
    with on(10, 6):
        assert told() == []


def test_opening_a_list_that_was_published_without_ratings_mails_nobody(national):
    an = member("Lefèvre, An")
    with on(4, 1):
        play(an, member("Maes, Bert"))
        publish(national, APRIL)
        follower(an)
    with on(4, 2):
        open_with(national, {an: 1600})
        assert national.dates.get(date=APRIL).current.entries.get(player=an).rating == 1600
        assert told() == []


def test_loading_history_mails_nobody(pair):
    import_history(pair.list, [("2019-01-01.csv", b"id,name,rating\n1,An Lefevre,1400\n")])
    assert pair.list.past_lists.exists()
    assert told() == []


def test_a_crash_loses_and_repeats_nothing(pair, monkeypatch):
    follower(pair.an, "other@example.org")
    publish(pair.list, APRIL)
    queue_letters = telling.queue_letters

    def crash_after_the_second(letters):
        count = queue_letters(letters)
        if Mail.objects.count() == 2:
            raise OSError
        return count

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(telling, "AT_ONCE", 1)
        patch.setattr(telling, "queue_letters", crash_after_the_second)
        told()
    assert Mail.objects.count() == 1
    told()
    assert sorted(each.to for each in Mail.objects.all()) == [
        "fan@example.org",
        "other@example.org",
    ]


def test_a_second_worker_that_read_the_same_state_queues_nothing(pair):
    publish(pair.list, APRIL)
    state, settled = Follow.objects.get().known_editions, telling.settled_editions()
    assert [telling._tell(state, settled, set()) for _ in range(2)] == [1, 0]


def test_what_happened_without_a_mail_server_is_not_mailed_later(pair, settings):
    publish(pair.list, APRIL)
    usual, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "federation.mail_log.EmailBackend"
    assert told() == []
    settings.EMAIL_BACKEND = usual
    assert told() == []


def test_followers_go_with_a_merge_and_back_and_get_one_mail(pair):
    double = member("Lefevre, A.", "9")
    follower(double)
    follower(double, "other@example.org")
    merge_players(pair.an, double, "One person")
    publish(pair.list, APRIL)
    assert told() == [WON, WON]
    undo_merge(double, "Two after all")
    correct(pair, 0)
    assert told() == [LOST]
    assert Mail.objects.latest("pk").to == "fan@example.org"


def test_stopping_ends_the_follows_of_both_merged_records(pair):
    double = member("Lefevre, A.", "9")
    follow = follower(double)
    merge_players(pair.an, double, "One person")
    stop_following(follow)
    assert not Follow.objects.exists()


def hide(player):
    player.hidden = True
    player.save()


@pytest.mark.parametrize(
    "end",
    [
        hide,
        lambda player: erase_person(player, "Asked"),
        lambda player: merge_players(player, member("Lefevre, A.", "9", hidden=True), "One"),
    ],
    ids=["hidden", "erased", "merged with a hidden record"],
)
def test_a_player_who_is_no_longer_public_loses_followers_and_waiting_mail(pair, end):
    follower(pair.bert, "other@example.org")
    publish(pair.list, APRIL)
    assert len(told()) == 2
    end(pair.an)
    assert [each.player for each in Follow.objects.all()] == [pair.bert]
    assert [each.to for each in Mail.objects.all()] == ["other@example.org"]
