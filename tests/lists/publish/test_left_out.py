from datetime import UTC, date, datetime
from io import StringIO

from django.core.management import call_command

from ratings.lists.publish.drafts import compute_draft
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.left_out import Cause, left_out_of
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from tests.builders import APRIL, FEBRUARY, play, tournament
from tests.desk.steps import compute
from tests.pages import text_of

LATE = datetime(2024, 3, 31, tzinfo=UTC)
MAY = date(2024, 5, 11)


def counts(rating_list):
    return left_out_of(compute_draft(rating_list)).counts


def test_each_game_that_is_left_out_has_one_cause(national, members):
    pair = members[:2]
    play(*pair)
    play(*pair, received_at=LATE)
    play(*pair, day=MAY)
    play(*pair, day=APRIL)
    play(*pair, day=date(2023, 12, 31))
    play(*pair, played=False)
    play(*pair, void_reason="Agreed beforehand", received_at=LATE)
    play(*pair, day=MAY, void_reason="Of another period")
    play(*pair, dropped=True)
    draft = compute_draft(national)
    play(*pair)
    assert left_out_of(draft).counts == {
        Cause.DEADLINE: 1,
        Cause.NOT_COMPUTED: 1,
        Cause.LATER: 2,
        Cause.BEFORE_OPENING: 1,
        Cause.VOID: 1,
        Cause.UNPLAYED: 1,
    }


def test_games_of_events_that_are_rated_whole(national, members):
    national, pair = set_list("national", rules="fide-classic"), members[:2]
    play(*pair, event=tournament("League", end=MAY))
    cup = tournament("Cup")
    play(*pair, event=cup)
    play(*pair, event=cup)
    play(*pair, event=cup, received_at=LATE)
    play(*pair)
    assert counts(national) == {Cause.DEADLINE: 1, Cause.PART_LATE: 2, Cause.UNFINISHED: 1}


def test_a_game_of_many_players_counts_once(national, members):
    for name in ("One", "Two"):
        event = tournament(name, MAY)
        for white, black in ((0, 1), (0, 2), (1, 2)):
            play(members[white], members[black], day=MAY, event=event, table=1)
    assert counts(national) == {Cause.LATER: 2}


def test_an_earlier_list_has_its_games_but_not_those_that_await_a_correction(national, members):
    play(*members[:2])
    publish(national, APRIL)
    assert counts(national) == {}
    play(*members[:2], day=FEBRUARY)
    rate_in_own_period(national, None)
    assert counts(national) == {Cause.CORRECTION: 1}


def test_the_desk_always_says_it(officer, national, members):
    play(*members[:2])
    assert "No accepted game is left out." in text_of(compute(officer, national))
    play(*members[:2], day=MAY)
    text = text_of(compute(officer, national))
    assert "Accepted games left out: 1. Played in a later period 1" in text


def test_publish_says_it_of_each_date(national, members):
    play(*members[:2])
    play(*members[:2], received_at=LATE)
    play(*members[:2], day=MAY)
    output = StringIO()
    call_command("publish", "--list=national", "--date=2024-07-01", stdout=output)
    assert output.getvalue().splitlines() == [
        "Published National of 2024-04-01, edition 1. Members: 5. Games: 1.",
        "  Accepted games left out: 2.",
        "    Missed the deadline: 1",
        "    Played in a later period: 1",
        "Published National of 2024-07-01, edition 1. Members: 5. Games: 2.",
        "  No accepted game is left out.",
    ]


def test_a_continuous_list_leaves_out_only_what_is_still_to_come(national, members, in_may):
    national = set_list("national", calendar="continuous")
    for day in (FEBRUARY, date(2024, 5, 15), date(2024, 5, 16)):
        play(*members[:2], day=day)
    assert counts(national) == {Cause.LATER: 1}
