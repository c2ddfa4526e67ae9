"""The example of docs/rules/adding-a-rule-set.md, run as written."""

import re
from pathlib import Path

import pytest
from django.apps import apps

from ratings.engine import registry
from ratings.engine.kbsb.rules import Kbsb
from ratings.engine.options import options_of
from ratings.words import Refusal
from tests.engine.build import WIN, game, rate, sentences, standings

DOCS = Path(__file__).parents[2] / "docs" / "rules"


@pytest.fixture
def _ladder(tmp_path, monkeypatch, settings):
    page = (DOCS / "adding-a-rule-set.md").read_text(encoding="utf-8")
    (tmp_path / "club_rules.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "_RULE_SETS", dict(registry._RULE_SETS))
    settings.RULE_SETS = re.findall(r"KLASSEMENT_RULE_SETS=(\S+)", page)
    apps.get_app_config("lists").ready()


@pytest.mark.usefixtures("_ladder")
def test_the_example_rates_and_explains():
    outcome = rate(
        "ladder", standings({}, {"rating": 1200}, {}), [game(0, 1, WIN)], {"stake": "15"}
    )
    assert (outcome.after.rating.tolist(), outcome.rank.tolist()) == ([1015, 1185, 0], [2, 1, 0])
    assert sentences(outcome) == ["The stakes add up to +15, from 1000 to 1015."]
    assert "takes 10 points" in str(registry.make_rules("ladder").explain()[0][1][0])


def test_a_name_that_is_taken_is_refused():
    with pytest.raises(Refusal, match="another name"):
        registry.register(type("Ours", (Kbsb,), {}))


@pytest.mark.parametrize("name", registry.rule_set_names())
def test_every_option_is_documented(name):
    pages = [page.read_text(encoding="utf-8") for page in DOCS.glob("*.md")]
    text = "".join(page for page in pages if f"`{name}`" in page)
    assert [key for key in options_of(registry.make_rules(name)) if f"`{key}`" not in text] == []
