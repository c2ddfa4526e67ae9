"""Applying the reports that were sent before a report, and are not accepted, to the ledger."""

from collections.abc import Iterator

from ratings.reports.comparing.ledger import KnownGame, Ledger, is_queued
from ratings.reports.comparing.versions import Version, compare_version
from ratings.tournaments.models import Report


def apply_earlier_reports(ledger: Ledger, report: Report) -> list[Version]:
    """Bring `ledger.expected` up to the report's turn, and return the versions that were applied.

    Each of those reports gets its `game_ids` as they are now, but is not saved.
    """
    versions = []
    for earlier in _unaccepted_before(ledger, report):
        start, end = earlier.span()
        version = compare_version(earlier, ledger.sides.of_sent(earlier), ledger, start, end)
        left_out = {at for at, key in enumerate(earlier.game_ids or ()) if key is None}
        _apply(version, left_out, ledger)
        earlier.game_ids = version.game_ids(left_out)
        earlier.removals = version.removed
        versions.append(version)
    return versions


def _unaccepted_before(ledger: Ledger, report: Report) -> Iterator[Report]:
    for other in ledger.reports.values():
        if other.pk == report.pk and is_queued(report):
            return
        if other.pk == report.pk or other.accepted_at:
            continue
        if other.is_open or not _is_overtaken(other, ledger):
            yield other


def _is_overtaken(replaced: Report, ledger: Ledger) -> bool:
    """Tell whether later accepted reports give or remove all of its games."""
    last_reports = (ledger.last_accepted.get(key) for key in replaced.games_touched)
    return all(last is not None and last.turn > replaced.turn for last in last_reports)


def _apply(version: Version, left_out: set[int], ledger: Ledger) -> None:
    report, expected = version.report, ledger.expected
    for at, key, row in version.games():
        game = expected.get(key)
        if at in left_out or ledger.is_overtaken(key, report):
            continue
        if report.is_returned and game and not game.dropped:
            continue
        receipts = filter(None, (game and game.received_at, report.received_at))
        expected[key] = (game or KnownGame(row))._replace(
            row=row,
            as_reported=version.as_reported.get(at),
            received_at=min(receipts),
            dropped=report.is_returned,
        )
    for key in version.removed:
        if key in expected and not (report.is_returned or ledger.is_overtaken(key, report)):
            expected[key] = expected[key]._replace(dropped=True)
