from datetime import date

from ratings.lists.publish.publishing import publish
from tests.builders import APRIL, play, tournament
from tests.steps import steps_of


def test_a_live_page_does_not_read_a_players_games_for_each_tournament(client, members, national):
    """On SQLite without statistics, it did."""
    an, bert, cas, dirk, _els = members
    for _ in range(20):
        play(an, bert, 1)
    publish(national, APRIL)
    play(an, bert, 2, day=date(2024, 4, 20))
    before = steps_of(lambda: client.get("/players/1/live/"))
    for number in range(30):
        play(cas, dirk, 1, event=tournament(f"Evening {number}"))
    assert steps_of(lambda: client.get("/players/1/live/")) <= before * 1.05
