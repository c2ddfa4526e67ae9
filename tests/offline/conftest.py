import csv
import io
from pathlib import Path
from typing import NamedTuple

import pytest
from django.core.management import call_command


class Printed(NamedTuple):
    text: str
    warnings: str

    def columns(self, *names):
        rows = csv.DictReader(io.StringIO(self.text))
        return {row["id"]: " ".join(row[name] or "-" for name in names) for row in rows}


@pytest.fixture
def rate(tmp_path):
    """Runs the command on files given as text or as paths. It has no database to use."""

    def saved(name, content):
        if isinstance(content, Path):
            return str(content)
        (tmp_path / name).write_text(content, encoding="utf-8")
        return str(tmp_path / name)

    def run(*results, players=None, rules="kbsb", day="2025-04-01", flags=()):
        files = [saved(f"results{number}.csv", each) for number, each in enumerate(results)]
        if players is not None:
            flags = [*flags, "--players", saved("players.csv", players)]
        out, err = io.StringIO(), io.StringIO()
        call_command(
            "rate", "--rules", rules, "--date", day, *flags, *files, stdout=out, stderr=err
        )
        return Printed(out.getvalue(), err.getvalue())

    return run
