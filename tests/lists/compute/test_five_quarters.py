"""Every expected figure is worked by hand from article 10."""

from datetime import date

from ratings.lists.models import Entry
from ratings.lists.publish.publishing import publish
from ratings.players.models import Membership, OutsideRating
from tests.builders import APRIL, JULY, OCTOBER, entry, member, open_with, play

DATES = [APRIL, JULY, OCTOBER, date(2025, 1, 1), date(2025, 4, 1)]
PLAYING_DAYS = [date(2024, month, 10) for month in (2, 5, 8, 11)] + [date(2025, 2, 10)]


def series(national, player, *fields):
    publish(national, DATES[-1])
    entries = [entry(national, day, player) for day in DATES]
    return [tuple(getattr(each, field) for field in fields) for each in entries]


def test_the_class_holds_until_1_july(national):
    player = member("Aerts, Ann")
    open_with(national, {player: 1790})
    for day, (opponent, score) in zip(
        PLAYING_DAYS, [(1790, 2), (1802, 1), (1802, 0), (1790, 0), (1778, 0)], strict=True
    ):
        play(player, opponent, score, day)
    assert series(national, player, "rating", "rating_class") == [
        (1802, "C"),
        (1802, "B"),
        (1790, "B"),
        (1778, "B"),
        (1766, "B"),
    ]


def test_a_newcomer_passes_10_and_20_games(national):
    open_with(national, {member("Aerts, Ann"): 1500})
    newcomer = member("Baert, Bo", start=date(2024, 2, 1))
    scores = [[2] * 6 + [0] * 3, [0], [1] * 9, [1], [2]]
    for day, period in zip(PLAYING_DAYS, scores, strict=True):
        for score in period:
            play(newcomer, 1500, score, day)
    status = Entry.Status
    assert series(national, newcomer, "rating", "games", "status", "rating_class") == [
        (None, 9, status.UNRATED, ""),
        (1572, 10, status.PROVISIONAL, "D"),  # 60 %
        (1536, 19, status.PROVISIONAL, "D"),  # 10.5 of 19 is 55 %
        (1536, 20, status.ESTABLISHED, "D"),  # 11 of 20
        (1550, 21, status.ESTABLISHED, "D"),  # 32 × (1 − 0.55) is 14.4
    ]


def test_a_member_leaves_and_returns_with_their_own_rating(national):
    player = member("Claes, Cas", club="101", end=date(2024, 5, 31))
    Membership.objects.create(player=player, start=date(2025, 1, 1))
    OutsideRating.objects.create(player=player, source="fide", rating=2100, known_from=APRIL)
    open_with(national, {player: 1600})
    play(player, 1600, 2, PLAYING_DAYS[2])
    assert series(national, player, "listed", "rating", "games", "rank") == [
        (True, 1600, 150, 1),
        (False, 1600, 150, None),
        (False, 1612, 151, None),
        (True, 1612, 151, 1),
        (True, 1612, 151, 1),
    ]


def test_an_outside_rating_counts_from_when_it_is_known(national):
    player = member("Dhaene, Dirk")
    open_with(national, {player: {}})
    for source, rating, day in [
        ("national", 1900, JULY),
        ("fide", 2050, JULY),
        ("fide", 9, OCTOBER),
    ]:
        OutsideRating.objects.create(player=player, source=source, rating=rating, known_from=day)
    assert series(national, player, "rating", "games") == [(None, 0)] + [(2050, 200)] * 4
