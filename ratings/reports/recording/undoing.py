"""Taking an accepted report's games out of the record again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ratings.base.bulk import batches, update_rows
from ratings.reports.comparing import staff_changes
from ratings.reports.comparing.difference import Difference, Edit, describe, is_same_game
from ratings.reports.comparing.ledger import KnownGame, Ledger
from ratings.reports.comparing.rows import Row
from ratings.reports.recording.earlier_results import as_game
from ratings.tournaments.models import EarlierResult, Game, Report


@dataclass
class Undoing:
    """The games that a report was the last to set, and what each reverts to without it."""

    report: Report
    ledger: Ledger
    restored: dict[int, KnownGame]
    earlier: dict[int, tuple[int, Mapping[str, Any]]]
    """By game id, the id and the values of the `EarlierResult` that comes back."""

    @classmethod
    def of(cls, report: Report) -> "Undoing":
        ledger = Ledger.load(report.tournament_id)
        undoing = cls(report, ledger, {}, {})
        results = EarlierResult.objects.filter(game__report=report).values_list(
            "pk", "game", "report", "values"
        )
        place = {key: place for place, key in enumerate(ledger.reports, 1)}
        latest = {row[1]: row for row in sorted(results, key=lambda row: place.get(row[2], 0))}
        for key, game in ledger.recorded.items():
            if game.report != report.pk:
                continue
            if key in latest:
                result, _, by, values = latest[key]
                undoing.earlier[key] = result, values
                undoing.restored[key] = _restored(
                    as_game(values, by).with_sides(ledger.sides.merged), game
                )
            else:
                undoing.restored[key] = game._replace(dropped=True)
        return undoing

    def difference(self) -> Difference:
        """Describe the changes that the report has made, and that would be taken back."""
        now = ((key, self.ledger.recorded[key]) for key in self.restored)
        edits = (Edit(key, None if game.dropped else game.row) for key, game in now)
        return describe(self.ledger.recorded | self.restored, edits, self.ledger.sides.persons)

    def changed_games(self) -> list[int]:
        """List the ids of the games that the undo really changes."""
        recorded, persons = self.ledger.recorded, self.ledger.sides.persons
        return [
            key
            for key, game in self.restored.items()
            if game.dropped != recorded[key].dropped
            or not (game.dropped or is_same_game(game.row, recorded[key].row, persons))
        ]

    def store(self) -> None:
        for batch in batches(self.restored.keys() - self.earlier.keys()):
            Game.objects.filter(pk__in=batch).update(dropped=True)
        rows = (
            (*game.row, game.dropped, game.report, values["sequence"], values["deadline_waived"], k)
            for k, (_, values) in self.earlier.items()
            for game in [self.restored[k]]
        )
        update_rows(Game, (*Row._fields, "dropped", "report", "sequence", "deadline_waived"), rows)
        for key in self.earlier:
            if self.restored[key].as_reported != self.ledger.recorded[key].as_reported:
                Game.objects.filter(pk=key).update(as_reported=self.restored[key].as_reported)
        for batch in batches(result for result, _ in self.earlier.values()):
            EarlierResult.objects.filter(pk__in=batch).delete()
        self.report.earlier_results.all().delete()


def _restored(earlier: KnownGame, game: KnownGame) -> KnownGame:
    row = staff_changes.after_withdrawal(earlier, game)
    return game._replace(
        row=row,
        as_reported=staff_changes.as_reported(earlier.reported, row),
        dropped=earlier.dropped,
        report=earlier.report,
    )
