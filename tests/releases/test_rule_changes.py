"""Release 1.0.0 kept conversions, and what had changed, only in its log."""

import json
from pathlib import Path

from tests.releases.after_rule_changes import print_facts


def test_the_upgrade_keeps_what_the_log_said(install):
    site = install("tables")
    site.run("restore", Path(__file__).with_name("1.0.0-rule-changes.backup"))
    assert json.loads(site.call(print_facts)) == {
        "conversions": [
            ["again", 1200, False],
            ["back", 1000, False],
            ["exempt", 1000, False],
            ["national", 1000, False],
            ["off", 1000, True],
        ],
        "unlinked": 0,
        "exempt": [["exempt"]],
        "faults": 0,
        "outdated": 0,
        "causes": ["Result corrected."] * 2,
        "marked": ["chess"],
        "draft is old": True,
        "rules chosen": True,
        "scoring": "chess",
        "jobs": [["done", 200]] * 4,
        # July has 1527 and 1688. The new draw is 1520 against 1700: 0.24 × 20 either way.
        "list national": [1532, 1683, 2100],
        "list again": [1400, 1625, 2100],  # 2000 − 500 × 600/800
        "list exempt": [None, 1700, 2100],  # 1200 is under FIDE's floor
        "list back": [1520, 1700, 2100],
        "list off": [1200, 1500, 2100],
        "list waiting": [1520, 1700, 2150],
        "pending afterwards": 0,
    }
