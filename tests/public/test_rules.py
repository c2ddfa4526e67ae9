import pytest

from ratings.engine.registry import rule_set_names
from ratings.lists.settings.setup import set_list
from tests.public.pages import markup_of, text_at


def calculator(slug, games, /, **own):
    rows = (f"opponent{n}={rating}&result{n}={score}" for n, (rating, score) in enumerate(games, 1))
    query = "&".join([*(f"{name}={value}" for name, value in own.items()), *rows])
    return f"/lists/{slug}/calculator/?{query}"


def test_the_explanation_uses_the_options_of_the_list(client, cast):
    set_list("national", options={"floor": 1234})
    assert "never ends under 1234" in text_at(client, "/lists/national/rules/")
    assert "apply from the list of 1 July 2024" in text_at(client, "/lists/national/rules/")
    assert "never ends under 1150" in text_at(client, "/lists/national/rules/?date=2024-04-01")


@pytest.mark.parametrize(
    ("rules", "own", "games", "new"),
    [
        ("kbsb", {"rating": 1700, "games": 150}, [(1800, 2), (1650, 1), (2200, 0)], 1712),
        ("kbsb", {}, [(1500, 2)] * 6 + [(1500, 0)] * 4, 1572),
        ("kbsb", {"rating": 1500, "games": 150}, [(1700, 1)] * 26, 1700),
        ("fide", {"rating": 2000, "games": 100, "born": 1980}, [(2000, 2)], 2010),
        ("fide", {"rating": 2000, "games": 100, "born": 2012}, [(2000, 2)], 2020),
        ("fide", {"rating": 2000, "games": 100, "peak": 2400}, [(2000, 2)], 2005),
        (
            "glicko2",
            {
                "rating": 1500,
                "deviation": 200,
                "deviation1": 30,
                "deviation2": 100,
                "deviation3": 300,
            },
            [(1400, 2), (1550, 0), (1700, 0)],
            "1464 ± 152",
        ),
        ("glicko2-age", {}, [(1500, 1)], 1500),
        ("elo", {}, [(1500, 2)], 1516),
        ("elo", {"rating": 1600}, [(1500, 2), (1800, 1)], 1620),
        ("multiplayer", {"rating": 1600}, [(1650, 2), (1570, 2), (1525, 2)], 1622),
        ("multiplayer", {}, [(1650, 2), (1570, 1), (1525, 0)], 1598),
    ],
)
def test_the_calculator_gives_the_worked_examples(client, national, rules, own, games, new):
    set_list("trial", rules=rules)
    assert f"New rating {new} " in text_at(client, calculator("trial", games, **own))


@pytest.mark.parametrize("rules", rule_set_names())
def test_every_rule_set_explains_itself_and_leaves_a_draw_with_an_equal(client, national, rules):
    set_list("trial", rules=rules)
    assert "Ranking" in text_at(client, "/lists/trial/rules/")
    draws = calculator("trial", [(2000, 1)] * 6, rating=2000, games=100)
    assert "Old rating 2000 Change 0 New rating 2000" in text_at(client, draws)


def test_the_calculator_grows_and_names_a_half_filled_row(client, national):
    address = "/lists/national/calculator/"
    assert "opponent7" not in markup_of(client, address)
    assert 'name="opponent12"' in markup_of(client, f"{address}?opponent6=&more=1")
    assert "Choose the result." in text_at(client, f"{address}?opponent1=1500", 400)
    assert "Give the opponent's rating." in text_at(client, f"{address}?result1=0", 400)
