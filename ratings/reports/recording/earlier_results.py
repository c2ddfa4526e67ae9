"""The stored form of `EarlierResult.values`."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from ratings.base.bulk import insert_rows
from ratings.reports.comparing.ledger import KnownGame
from ratings.reports.comparing.rows import Row
from ratings.tournaments.models import EarlierResult

FIELDS = (*Row._fields, "as_reported", "dropped", "sequence", "deadline_waived")
"""The fields of Game that a report sets, and that withdrawing it restores."""


def store_earlier_results(results: Iterable[tuple[int, int | None, Mapping[str, Any]]]) -> None:
    """Store, for each game's id and report's id, the game's values by field name."""
    rows = (
        (game, report, json.dumps({n: v for n, v in values.items() if v is not None}, default=str))
        for game, report, values in results
    )
    insert_rows(EarlierResult, ("game", "report", "values"), rows)


def as_game(values: Mapping[str, Any], report: int | None) -> KnownGame:
    row = Row(*map(values.get, Row._fields))._replace(day=date.fromisoformat(values["day"]))  # type: ignore[arg-type]
    return KnownGame(row, values.get("as_reported"), dropped=values["dropped"], report=report)
