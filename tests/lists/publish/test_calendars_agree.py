import random
from datetime import date, timedelta

import pytest

from ratings.lists.in_force import official_edition
from ratings.lists.publish.continuous import update_list
from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, NAMES, evening_list, member, play


@pytest.mark.slow
@pytest.mark.parametrize("game_by_game", [False, True])
def test_elo_gives_the_same_ratings_on_every_calendar(national, time_machine, game_by_game):
    time_machine.move_to("2024-01-01 12:00Z")
    options = {"k_newcomer": 40, "newcomer_games": 5, "floor": 1480}
    continuous, *others = lists = [
        evening_list(calendar=name, slug=name, **options)
        for name in ("continuous", "weekly", "quarterly")
    ]
    chance, players = random.Random(16), [member(name) for name in NAMES]
    for offset in sorted(chance.sample(range(80), 12)):
        day = date(2024, 1, 2) + timedelta(offset)
        time_machine.move_to(f"{day} 20:00Z")
        for _ in range(4):
            game = play(*chance.sample(players, 2), chance.randrange(3), day)
            if game_by_game:
                update_list(continuous, tournament=game.tournament_id)
        update_list(continuous)
    time_machine.move_to(f"{APRIL} 12:00Z")
    for each in others:
        publish(each, APRIL)
    first, *rest = (
        set(official_edition(each).entries.values_list("player", "rating", "games", "rank"))
        for each in lists
    )
    assert rest == [first, first]
    assert sum(games for _, _, games, _ in first) == 2 * 48
