"""An edition's inputs, and the zip file in which they are stored."""

import io
import json
import zipfile
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

import numpy as np

from ratings.engine.columns import Adjustment, Facts, Games, Ints, Period, Standings
from ratings.engine.options import options_of
from ratings.engine.packing import SheetIds
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet

FORMAT = 1


@dataclass(frozen=True)
class Inputs:
    rules: RuleSet
    players: Ints
    """The sorted player ids of the rows of `before`. No name or birth date is among the inputs."""
    clubs: Ints
    before: Standings
    period: Period
    ids: SheetIds
    is_opening: bool = False

    def to_bytes(self) -> bytes:
        heading = {
            "format": FORMAT,
            "rule_set": self.rules.name,
            "options": options_of(self.rules),
            "date": self.period.date.isoformat(),
            "previous_date": self.period.previous_date.isoformat(),
            "adjustments": [asdict(adjustment) for adjustment in self.period.adjustments],
            "new_rules": self.period.new_rules,
            "continuous": self.period.continuous,
            "is_opening": self.is_opening,
        }
        tables = {
            "rows": {"players": self.players, "clubs": self.clubs},
            "before": self.before.columns(),
            "facts": self.period.facts.columns(),
            "games": self.period.games.columns(),
            "keys": self.ids.columns(),
        }
        stored = io.BytesIO()
        with zipfile.ZipFile(stored, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("heading.json", json.dumps(heading))
            for table, columns in tables.items():
                for name, column in columns.items():
                    _write_column(archive, f"{table}/{name}", column)
        return stored.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Inputs":
        """Load stored inputs. A column that was added after they were stored gets its default."""
        with zipfile.ZipFile(io.BytesIO(stored)) as archive:
            heading = json.loads(archive.read("heading.json"))
            rows, ids = _read_table(archive, "rows"), _read_table(archive, "keys")
            players, games = len(rows["players"]), len(ids["game"])
            period = Period(
                date=date.fromisoformat(heading["date"]),
                previous_date=date.fromisoformat(heading["previous_date"]),
                games=Games.build(games, **_read_table(archive, "games")),
                facts=Facts.build(players, **_read_table(archive, "facts")),
                adjustments=tuple(Adjustment(**values) for values in heading["adjustments"]),
                new_rules=heading["new_rules"],
                continuous=heading.get("continuous", False),
            )
            return cls(
                rules=make_rules(heading["rule_set"], heading["options"]),
                before=Standings.build(players, **_read_table(archive, "before")),
                period=period,
                ids=SheetIds.build(games, **ids),
                is_opening=heading["is_opening"],
                **rows,
            )


def _write_column(archive: zipfile.ZipFile, path: str, column: Any) -> None:
    if column.dtype == object:
        archive.writestr(f"{path}.json", json.dumps(column.tolist()))
        return
    # Most columns fit a smaller type, which saves more time in compressing than it costs.
    smallest = np.result_type(
        *map(np.min_scalar_type, [column.min(initial=0), column.max(initial=0)])
    )
    with archive.open(f"{path}.npy", "w", force_zip64=True) as member:
        np.save(member, column.astype(smallest if smallest.itemsize < 4 else np.int32))


def _read_table(archive: zipfile.ZipFile, table: str) -> dict[str, Any]:
    columns = {}
    for path in archive.namelist():
        folder, _, filename = path.partition("/")
        if folder == table:
            name, kind = filename.split(".")
            with archive.open(path) as member:
                columns[name] = (
                    json.load(member) if kind == "json" else np.load(member).astype(np.int32)
                )
    return columns
