from datetime import date

from ratings.lists.models import PastGame
from ratings.lists.periods import games_before_opening, games_due, late_games, unrated_games
from ratings.lists.publish.missed_games import earlier_games
from tests.builders import APRIL, OPENING, member, open_with, play
from tests.past_builders import past_game, past_list

DECEMBER = date(2023, 12, 9)


def test_a_past_game_is_never_due_late_or_missed(national):
    one, other = member("Aerden, Lotte"), member("Brouwels, Karel")
    open_with(national, {one: 1500, other: 1600})
    past_list(national, date(2023, 10, 1), {one: 1490, other: None})
    game = past_game(national, OPENING, one, other, day=DECEMBER)
    reported = play(one, other, day=DECEMBER)
    assert list(games_before_opening(national)) == list(earlier_games(national)) == [reported]

    link = game.past_ratings.get()
    PastGame.objects.create(game=reported, file=link.file, past_list=link.past_list)
    assert not games_before_opening(national)
    assert not earlier_games(national)
    national.games_from = date(2020, 1, 1)
    assert not unrated_games(national)
    assert not games_due(national, APRIL)
    assert not late_games(national)
