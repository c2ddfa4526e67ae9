from datetime import date

import pytest

from ratings.engine.columns import UNKNOWN_GAMES, Status
from ratings.engine.period import open_list
from ratings.engine.registry import label_of, make_rules
from tests.engine.build import (
    DRAW,
    LOSS,
    WIN,
    against,
    game,
    period_of,
    rate,
    sentences,
    sheets_of,
    standings,
)

FIVE_OF_TWENTY = against(1200, WIN, 5) + against(1200, LOSS, 15)
EXAMPLES = [
    (1700, 150, against(1800, WIN) + against(1650, DRAW) + against(2200, LOSS), 1712, 1712),
    (1500, 99, against(1500, WIN, 2), 1528, 1528),
    (2000, 400, against(2000, WIN), 2008, 2006),
    (1995, 400, against(1995, WIN, 4), 2027, 2020),
    (0, 0, against(1500, WIN, 6) + against(1500, LOSS, 4), 1572, 1572),
    (0, 0, FIVE_OF_TWENTY + against(1200, WIN, 2), 1186, 1150),
    (1160, 50, against(1160, LOSS), 1150, 1150),
    (1500, 150, against(1700, DRAW, 25), 1656, 1656),
    (1500, 150, against(1700, DRAW, 26), 1700, 1662),
    (1500, 150, against(1700, DRAW, 24) + against(1500, DRAW, 2), 1650, 1650),
]


@pytest.mark.parametrize(("rating", "count", "games", "written", "practice"), EXAMPLES)
def test_worked_examples(rating, count, games, written, practice):
    before = {"rating": rating, "games": count}
    assert rate("kbsb", before, games).after.rating[0] == written
    assert rate("kbsb-practice", before, games).after.rating[0] == practice


def test_the_sheet_tells_of_a_recalculation():
    outcome = rate("kbsb", {"rating": 1500, "games": 150}, against(1700, DRAW, 26))
    assert sentences(outcome) == [
        "The changes add up to +162.24, which takes 1500 to 1662.24. "
        "Rounded, with a half going up, that is 1662, art. 10 f.",
        "26 games and a change of +162: rated again as a performance, art. 10 g.",
        "The opponents average 44200 ÷ 26 = 1700, rounded. A score of 13 out of 26 counts as 50 %, "
        "which is worth 0. The performance is 1700, art. 10 e.",
    ]
    touched = {str(label_of(code)): rows.tolist() for code, rows in outcome.touched().items()}
    assert touched == {"Rated again as a performance": [0]}


def test_a_game_with_a_provisional_player_counts_for_them_alone():
    before = standings({"rating": 1600, "games": 50}, {"rating": 1500, "games": 12})
    outcome = rate("kbsb", before, [game(0, 1, LOSS)])
    assert outcome.period_games.tolist() == [0, 1]
    # 12 draws against 1500 and a win against 1600: 1508 at 54 %.
    assert outcome.after.rating.tolist() == [1600, 1508 + 29]
    assert "no established rating" in str(sheets_of(outcome)[0].lines[0].note)


def test_in_practice_each_arrival_can_bring_the_next():
    before = standings(*[{"rating": 1500, "games": 19}] * 3)
    games = [game(2, 1, DRAW), game(1, 0, DRAW), *against(1500, DRAW)]
    assert rate("kbsb", before, games).after.games.tolist() == [20, 19, 19]
    assert rate("kbsb-practice", before, games).after.games.tolist() == [21, 21, 20]


@pytest.mark.parametrize(("rating", "credit"), [(1999, 50), (2000, 200), (2299, 200), (2300, 300)])
def test_a_rating_with_no_count_is_credited(rating, credit):
    imported = standings({"rating": rating, "games": UNKNOWN_GAMES})
    outcome = open_list(make_rules("kbsb"), imported, period_of(imported))
    assert (outcome.after.games[0], outcome.after.status[0]) == (credit, Status.ESTABLISHED)
    assert f"{credit} games are credited" in sentences(outcome)[0]


def test_the_last_known_rating_is_ours_then_fides_then_their_own_countrys():
    before = standings({"rating": 1500, "games": 70}, {}, {}, {})
    facts = {"fide_rating": [1900, 2100, 0, 0], "national_rating": [1700, 1700, 1700, 0]}
    after = rate("kbsb", before, facts=facts).after
    assert after.rating.tolist() == [1500, 2100, 1700, 0]
    assert after.games.tolist() == [70, 200, 50, 0]


def test_someone_who_is_no_member_takes_an_outside_rating_only_by_playing():
    facts = {"member": False, "fide_rating": 1800}
    after = rate("kbsb", standings({}, {}), against(1800, WIN), facts=facts).after
    assert after.rating.tolist() == [1816, 0]


def test_the_class_holds_until_july():
    before = standings({"rating": 1795, "games": 50, "rating_class": "C"}, {})
    games = against(1795, WIN) + against(1500, DRAW, 10, player=1)
    april = rate("kbsb", before, games).after
    assert (april.rating.tolist(), april.rating_class.tolist()) == ([1811, 1500], ["C", "D"])
    july = rate("kbsb", april, day=date(2026, 7, 1), previous=date(2026, 4, 1))
    assert july.after.rating_class.tolist() == ["B", "D"]
    assert "1811 gives class B" in sentences(july)[0]
    october = rate("kbsb", april, day=date(2026, 10, 1), previous=date(2026, 7, 1)).after
    assert october.rating_class.tolist() == ["C", "D"]
    assert rate("kbsb", april, new_rules=True).after.rating_class.tolist() == ["B", "D"]
