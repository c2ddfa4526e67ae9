"""Who was not a member on the day of play, for the organiser and the treasurer."""

from datetime import date

import pytest

from ratings.lists.non_members import games_as_non_member
from ratings.lists.publish.publishing import publish
from ratings.players.models import Membership, Player
from ratings.reports.accepting import accept_report
from ratings.reports.reviewing import review_report
from ratings.tournaments.models import Game
from tests.builders import APRIL, OPENING, play, there_since, tournament
from tests.desk.steps import path_of, press
from tests.pages import text_of
from tests.reports.sending import EVENING, ROUND_TWO, draft, texts

NOTE = "Not a member on the day of play: 2 (Aerden, Lotte; Corbeel, Nadia)."


@pytest.fixture
def cast(members):
    """Games are on 10 and 17 February. Only the first and third miss one of those days."""
    spans = [(None, 16), (10, 17), (11, None), (None, None), (None, 1)]
    for player, days in zip(members, spans, strict=True):
        start, end = (day and date(2024, 2, day) for day in days)
        Membership.objects.filter(player=player).update(start=start, end=end)
    return members


def test_a_report_names_them_and_stays_clean(cast, owner):
    report = draft(*EVENING, *ROUND_TWO, "2024-02-24,3,4,5,+/-", sender=owner.user)
    found = review_report(report)
    assert NOTE in texts(found.notes) and found.is_clean
    assert NOTE in text_of(owner.get(f"/reports/{report.pk}/"))
    accept_report(report, None)
    assert NOTE in text_of(owner.get(f"/reports/{report.pk}/"))


def test_a_hidden_player_is_named_only_as_the_file_does(cast):
    Player.objects.filter(pk=cast[2].pk).update(hidden=True)
    assert "day of play: 1 (3)." in texts(review_report(draft(*EVENING)).notes)


def test_a_first_day_that_the_opening_list_gave_says_nothing_of_earlier_games(members):
    Membership.objects.update(start=OPENING)
    assert "Not a member" not in texts(review_report(draft("2023-12-20,1,1,2,1-0")).notes)


def test_fees_count_and_name_them_with_the_guests(cast, national, officer, owner):
    lotte, karel, nadia, ward, mila = cast
    there_since(national, OPENING)
    cup, final = (tournament(name, organiser=owner.user.organiser) for name in ("Cup", "Final"))
    for day in (date(2024, 2, 10), date(2024, 2, 17)):
        play(lotte, karel, day=day, event=cup)
        play(ward, nadia, day=day, event=cup)
    play(1500, lotte, day=date(2024, 2, 20), event=final)
    play(ward, lotte, day=date(2024, 2, 20), event=final)
    play(ward, mila, event=final, played=False)
    publish(national, APRIL)
    period = {"lists": national.pk, "first": "2024-04-01", "last": "2024-04-01"}
    page = press(officer, "/admin/tournaments/tournament/fees/", **period)
    assert [(e["name"], e["tournament"], e["games"]) for e in page.context["non_members"]] == [
        ("Aerden, Lotte", "Cup", 1),
        ("Aerden, Lotte", "Final", 2),
        ("Corbeel, Nadia", "Cup", 1),
        ("Guest of 1500", "Final", 1),
    ]
    assert "Guest of 1500 guest" in text_of(page)
    assert officer.get(path_of(page) + "?csv").text.splitlines()[1] == (
        "National,2024-04-01,olga,olga@example.org,,2,6,3,"
        '"Aerden, Lotte (1); Corbeel, Nadia (3); Guest of 1500"'
    )


def test_a_game_of_many_players_counts_once(cast):
    for other in cast[1], cast[3]:
        play(cast[4], other, table=1)
    assert list(games_as_non_member(Game.objects.all()).values()) == [1]
