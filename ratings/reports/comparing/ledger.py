"""A tournament's games as a report finds them: on record, and after the reports ahead of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Min, Q
from django.utils import timezone

from ratings.reports.comparing.rows import Row
from ratings.reports.comparing.sides import Sides
from ratings.tournaments.models import Category, Game, Report, Tournament

PAIRINGS_IN_A_REPORT = 2**28
"""More than any file holds, so that the ids of two reports' games never meet."""


class KnownGame(NamedTuple):
    row: Row
    as_reported: dict[str, Any] | None = None
    received_at: datetime | None = None
    """When it was first received. None if every report that had it has been withdrawn."""
    dropped: bool = False
    void_reason: str = ""
    rated_on: date | None = None
    """The first rating date that has rated it."""
    report: int | None = None
    """The last accepted report that gave or removed it."""
    continuous_on: date | None = None
    """The first rating date of a continuous list that has rated it."""

    @property
    def needs_correction(self) -> bool:
        """Whether a list has rated it that does not follow changes, as today's continuous does."""
        if self.rated_on is None:
            return False
        return not (self.rated_on == self.continuous_on == timezone.localdate())

    @property
    def reported(self) -> Row:
        """The game before staff changed it."""
        return self.row._replace(**self.as_reported) if self.as_reported else self.row

    def is_at(self, row: Row) -> bool:
        """Tell whether it is not dropped, and has the row's players and day."""
        return not self.dropped and (self.row.pair, self.row.day) == (row.pair, row.day)

    def with_sides(self, sides: Mapping[int, int]) -> "KnownGame":
        """Return a copy with its sides renumbered by `sides`."""
        white, black = (sides.get(side, side) for side in self.row[:2])
        if not sides or white == black:
            return self
        said = dict(self.as_reported or {})
        said |= {c: sides.get(said[c], said[c]) for c in ("white", "black") if c in said}
        row = self.row._replace(white=white, black=black)
        return self._replace(row=row, as_reported=said or None)


def pending_id(report: Report, at: int) -> int:
    """Return the id of a game that this pairing is the first to give, until it is on record."""
    return -(report.pk * PAIRINGS_IN_A_REPORT + at)


@dataclass
class Ledger:
    sides: Sides
    reports: dict[int, Report] = field(default_factory=dict)
    """Those that were sent and not withdrawn, by id, in the order sent."""
    recorded: dict[int, KnownGame] = field(default_factory=dict)
    expected: dict[int, KnownGame] = field(default_factory=dict)
    """`recorded` with the waiting reports applied. A returned report's games count as dropped."""
    last_accepted: dict[int, Report] = field(default_factory=dict)
    """By game id, the last accepted report that gave or removed it."""

    @classmethod
    def load(cls, tournament_id: int | None) -> "Ledger":
        """Read the tournament's record. No waiting report is applied yet."""
        ledger = cls(Sides(tournament_id))
        if tournament_id is None:
            return ledger
        ledger.reports = {report.pk: report for report in sent_reports(tournament_id)}
        for key, stored in games_on_record(tournament_id).items():
            game = stored.with_sides(ledger.sides.merged)
            report = ledger.reports.get(game.report or 0)
            if report:
                ledger.last_accepted[key] = report
            withdrawn = game.report and not report
            ledger.recorded[key] = game._replace(received_at=None) if withdrawn else game
        for report in ledger.reports.values():
            if report.accepted_at:
                ledger.last_accepted |= {key: report for key in report.removals if key < 0}
        ledger.expected = dict(ledger.recorded)
        return ledger

    def is_overtaken(self, game_id: int, report: Report) -> bool:
        """Tell whether an accepted report, sent after this one, gives or removes the game."""
        last = self.last_accepted.get(game_id)
        return last is not None and is_queued(report) and last.turn > report.turn

    def present(self) -> dict[int, KnownGame]:
        """Return the expected games that are not dropped."""
        return {key: game for key, game in self.expected.items() if not game.dropped}


def is_queued(report: Report) -> bool:
    """Tell whether the report has a place in the queue. Drafts and returned ones have none."""
    return report.turn > 0 and not report.is_returned


def sent_reports(tournament_id: int | None) -> list[Report]:
    """List the tournament's reports that were sent and not withdrawn, in the order sent."""
    # Filter the state in Python, or SQLite would scan every report in that state.
    reports = Report.objects.filter(tournament=tournament_id or 0).defer(None)
    reports = reports.defer("reading", "links", "game_ids").order_by("turn", "pk")
    return [each for each in reports if each.received_at and each.state != Report.State.WITHDRAWN]


def expected_category(tournament: Tournament) -> Category:
    """Return the category that the tournament has once the reports that wait are accepted."""
    counting = [each for each in sent_reports(tournament.pk) if not each.is_returned]
    last = counting[-1] if counting else None
    return (last and not last.accepted_at and last.category) or tournament.category


def games_on_record(tournament_id: int) -> dict[int, KnownGame]:
    games = Game.objects.filter(tournament=tournament_id).order_by("sequence", "pk")
    size = len(Row._fields)
    day = "ratings__rating_date__date"
    rows = games.annotate(
        rated_on=Min(day), continuous_on=Min(day, filter=Q(ratings__rating_date__deadline=None))
    ).values_list("pk", *Row._fields, *KnownGame._fields[1:])
    return {key: KnownGame(Row(*rest[:size]), *rest[size:]) for key, *rest in rows.iterator()}
