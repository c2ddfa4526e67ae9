import json

import pytest

from ratings.engine.classes import Classes
from ratings.engine.options import describe_options, options_of
from ratings.engine.period import rate_period
from ratings.engine.registry import make_rules, rule_set_names
from ratings.words import Refusal
from tests.engine.build import sheets_of
from tests.engine.invented import invent

every_rule_set = pytest.mark.parametrize("name", rule_set_names())


@every_rule_set
def test_options_read_back_from_json_and_from_text(name):
    rules = make_rules(name)
    assert make_rules(name, json.loads(json.dumps(options_of(rules)))) == rules
    assert make_rules(name, {info.key: info.text for info in describe_options(rules)}) == rules
    assert all(info.label != info.key for info in describe_options(rules))


@pytest.mark.slow
@every_rule_set
def test_any_option_at_its_bounds_is_refused_or_rates_soundly(name):
    _, before, period = next(
        case for seed in range(99) if len((case := invent(name, seed))[2].games) > 50
    )
    for info in describe_options(make_rules(name)):
        for value in info.bounds or [choice for choice, _ in info.choices]:
            try:
                rules = make_rules(name, {info.key: value})
            except Refusal as refusal:
                assert "cannot be more than" in str(refusal) or "table" in str(refusal)
                continue
            outcome = rate_period(rules, before, period)
            assert 0 <= outcome.after.rating.min() <= outcome.after.rating.max() <= 9999
            assert all(str(step.message) for sheet in sheets_of(outcome) for step in sheet.steps)
            assert all(str(sentence) for _, sentences in rules.explain() for sentence in sentences)


def test_options_as_people_type_them():
    typed = {
        "Round-Expected": " Nearest",
        "first_bonus": "10,25",
        "k": 20.0,
        "expectancy": "per-game",
    }
    options = options_of(make_rules("FIDE-classic", typed))
    read = [options[key] for key in ("round_expected", "first_bonus", "k", "expectancy")]
    assert read == ["nearest", "10.25", 20, "per_game"]


def test_practice_is_the_article_with_five_options_switched():
    written, practice = (options_of(make_rules(name)) for name in ("kbsb", "kbsb-practice"))
    assert sum(written[key] != practice[key] for key in written) == 5


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [
        ("glicko", {}, "kbsb, kbsb-practice, fide, fide-classic"),
        ("kbsb", {"kay": 1}, "k_early"),
        ("kbsb", {"cap": "lots"}, "whole number from 1 to 4000"),
        ("kbsb", {"cap": "1" * 5000}, "whole number from 1 to 4000"),
        ("kbsb", {"cap": 1.5}, "whole number"),
        ("kbsb", {"cap": True}, "whole number"),
        ("kbsb", {"cap": None}, "whole number"),
        ("kbsb", {"split_at_edge": "maybe"}, "yes, no"),
        ("kbsb", {"low_edge": 2300}, "low_edge cannot be more than high_edge"),
        ("kbsb", {"classes": "A:2000,B"}, "“B” is not a class"),
        ("kbsb", {"classes": "A:2000,a:0"}, "its own name"),
        ("kbsb", {"classes": "A:2000,B:2000"}, "its own lowest rating"),
        ("kndb-v3", {"curve": "wavy"}, "normal, linear"),
        ("kndb-v3", {"k_lowest": "NaN"}, "number from 1 to 400"),
        ("fide", {"uncapped_since": "soon"}, "Give a date"),
        ("multiplayer", {"k": 32}, "for a K of 16"),
        ("multiplayer", {"table": "50,20"}, "rising"),
    ],
)
def test_a_refusal_says_what_is_valid(name, options, advice):
    with pytest.raises(Refusal, match=advice):
        make_rules(name, options)


def test_class_bands_in_any_order_and_with_a_gap_at_the_bottom():
    classes = Classes.read("B = 1500; Première classe: 2000,")
    assert str(classes) == "Première classe:2000,B:1500"
    assert classes.of([0, 1499, 1500, 2000]).tolist() == ["", "", "B", "Première classe"]


def test_the_explanation_follows_the_options():
    sections = make_rules("kbsb", {"floor": 1000, "classes": "Top:2345,Rest:0"}).explain()
    text = " ".join(str(sentence) for _, sentences in sections for sentence in sentences)
    assert "under 1000" in text
    assert "Top: from 2345" in text
    assert "1150" not in text
