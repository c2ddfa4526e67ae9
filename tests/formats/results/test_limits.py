from dataclasses import replace

import pytest

from benchmarks.limits import DAY, GAMES, LIMITS, games, placings, table
from ratings.formats.columns.options import layout_from_text
from ratings.formats.limits import TooMuchWork
from ratings.formats.results.reading import read_results
from ratings.words import Refusal

UNREADABLE_LAST_ROW = b'\n"never closed'


def test_a_game_has_at_most_200_players_even_without_limits():
    (event,) = read_results(placings(1, 200))
    assert len(event.pairings) == 200 * 199 // 2
    with pytest.raises(Refusal, match="more than the limit of 200 players") as refusal:
        read_results(placings(1, 201))
    assert refusal.value.line == 202


def test_so_has_a_game_on_one_row():
    row = table(",".join(f"p{at}" for at in range(201)), [",".join(map(str, range(1, 202)))])
    columns = ",".join(f"finisher={at}" for at in range(1, 202))
    with pytest.raises(Refusal, match="more than the limit of 200 players"):
        read_results(row, layout=layout_from_text("results", columns=columns, header="1"))


@pytest.mark.parametrize(
    ("content", "limit", "cause"),
    [
        (games(200), {"players": 100}, "100 players"),
        (games(200), {"games": 100}, "100 games"),
        (placings(40, 5), {"games": 300}, "300 games"),
        (
            table(f"tournament,{GAMES}", (f"Open {at},{DAY},1,2,1-0" for at in range(1010))),
            {},
            "1000 events",
        ),
    ],
    ids=["players", "games", "pairs", "events"],
)
def test_a_table_is_refused_before_its_end_is_read(content, limit, cause):
    with pytest.raises(Refusal, match=f"limit of {cause}"):
        read_results(content + UNREADABLE_LAST_ROW, limits=replace(LIMITS, **limit))


def test_subheadings_do_not_count_as_games():
    content = games(100) + b"\nRound two follows" * 5
    assert len(read_results(content, limits=replace(LIMITS, games=100))[0].pairings) == 100


def test_quick_reading_gives_up_on_a_small_file_of_many_pairs():
    quick = replace(LIMITS, quick=True)
    assert read_results(placings(1, 141), limits=quick)  # 9,870 pairs
    with pytest.raises(TooMuchWork):
        read_results(placings(1, 142), limits=quick)  # 10,011
