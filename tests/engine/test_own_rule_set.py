"""The example of docs/rules/adding-a-rule-set.md, run as written."""

import csv
import os
import re
import subprocess
import sys

import pytest

from ratings.engine.kbsb.rules import Kbsb
from ratings.engine.options import options_of
from ratings.engine.period import rate_period
from ratings.engine.registry import make_rules, register, rule_set_names
from ratings.words import Refusal
from tests.engine.build import WIN, game, period_of, sentences, standings
from tests.paths import ROOT

DOCS = ROOT / "docs" / "rules"
PAGE = (DOCS / "adding-a-rule-set.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]


@pytest.mark.processes
def test_one_file_and_one_setting_add_a_rule_set(tmp_path):
    (tmp_path / "club_rules.py").write_text(EXAMPLE)
    (tmp_path / "games.csv").write_text("date,white,black,result\n2026-03-09,Ann Oak,Ben Elm,1-0\n")
    settings = {
        "KLASSEMENT_RULE_SETS": re.search(r"KLASSEMENT_RULE_SETS=(\S+)", PAGE)[1],
        "KLASSEMENT_HOME": str(tmp_path),
        "PYTHONPATH": str(tmp_path),
    }
    command = ["rate", "--rules", "ladder", "--option", "stake=15", "--date", "2026-04-01"]
    printed = subprocess.check_output(
        [sys.executable, ROOT / "manage.py", *command, tmp_path / "games.csv"],
        env=os.environ | settings,
        text=True,
    )
    rows = csv.DictReader(printed.splitlines())
    assert [(row["rank"], row["rating"]) for row in rows] == [("1", "1015"), ("2", "985")]


def test_the_example_explains_itself():
    module = {"__name__": __name__}
    exec(EXAMPLE, module)
    rules, before = module["Ladder"](), standings({}, {"rating": 1200})
    outcome = rate_period(rules, before, period_of(before, [game(0, 1, WIN)]))
    assert sentences(outcome) == ["The stakes add up to +10, from 1000 to 1010."]
    assert "takes 10 points" in str(rules.explain()[0][1][0])


def test_a_name_that_is_taken_is_refused():
    with pytest.raises(Refusal, match="another name"):
        register(type("Ours", (Kbsb,), {}))


@pytest.mark.parametrize("name", rule_set_names())
def test_every_option_is_documented(name):
    pages = [page.read_text(encoding="utf-8") for page in DOCS.glob("*.md")]
    text = "".join(page for page in pages if f"`{name}`" in page)
    assert [key for key in options_of(make_rules(name)) if f"`{key}`" not in text] == []
