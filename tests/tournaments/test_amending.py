from datetime import UTC, datetime

import pytest
import time_machine

from ratings.base.changes import changes_of
from ratings.lists.publish.publishing import publish
from ratings.tournaments.amending import correct_result, move_games
from ratings.tournaments.disputes import answer_dispute
from ratings.tournaments.models import Dispute, Game
from ratings.tournaments.voiding import (
    restore_games,
    restore_tournament,
    void_games,
    void_tournament,
)
from ratings.words import Refusal
from tests.builders import APRIL, entry
from tests.reports.sending import EVENING, ROUND_TWO, accepted, organiser, standing


@pytest.fixture
def games(members):
    with time_machine.travel(datetime(2024, 3, 1, tzinfo=UTC)):
        accepted(*EVENING, *ROUND_TWO)
    return list(Game.objects.order_by("pk"))


def test_voiding_needs_a_reason_happens_once_and_can_be_undone(games):
    tournament = games[0].tournament
    with pytest.raises(Refusal, match="reason"):
        void_games(games, " ", None)
    assert [void_games(games[:1], "Arranged", None) for _ in range(2)] == [1, 0]
    assert [void_tournament(tournament, "Not held", None) for _ in range(2)] == [True, False]
    assert standing() == []
    assert restore_tournament(tournament, None)
    assert len(standing()) == 3
    assert restore_games(games, None) == 1
    assert list(map(str, changes_of(games[0]))) == ["No longer void.", "Made void: Arranged"]


def test_a_result_is_corrected_once(games):
    assert [correct_result(games[0], 0, 0, None, played=False) for _ in range(2)] == [True, False]
    assert changes_of(games[0]).get().details["old"]["white_score"] == 2
    with pytest.raises(Refusal, match="not a result"):
        correct_result(games[0], 2, 2, None)


def test_moved_games_are_corrected_on_the_list_with_who_and_why(games, members, national):
    publish(national, APRIL)
    wrong, right, officer = members[2], members[4], organiser("officer")
    assert [move_games(games, wrong, right, officer, "Mixed up") for _ in range(2)] == [2, 0]
    publish(national, APRIL, reason="Games were under the wrong player")
    # A draw and a win against equals, with K 24.
    assert [entry(national, APRIL, player).rating for player in (wrong, right)] == [1600, 1612]
    change = changes_of(wrong).get()
    assert (change.by, str(change)) == ("officer", "Games moved to another player: 2. Mixed up")


def test_no_game_moves_if_one_would_pair_a_player_with_themselves(games, members):
    before = standing()
    with pytest.raises(Refusal, match="played each other"):
        move_games(games, members[0], members[3], None)
    assert standing() == before


def test_a_dispute_is_answered_by_one_mail(games, mailoutbox, django_capture_on_commit_callbacks):
    dispute = Dispute.objects.create(game=games[0], name="K", email="k@example.org", text="I won")
    with django_capture_on_commit_callbacks(execute=True):
        assert [answer_dispute(dispute, text, None) for text in ["Mended."] * 2] == [True, False]
        with pytest.raises(Refusal, match="was not sent"):
            answer_dispute(dispute, "No.", None)
    assert [(mail.to, "Mended." in mail.body) for mail in mailoutbox] == [(["k@example.org"], True)]
    assert dispute.answer == "Mended."
