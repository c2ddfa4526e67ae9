"""When a game was first received, if that was in a version that was never accepted."""

from collections.abc import Sequence
from datetime import date, datetime

from django.utils import timezone

from ratings.reports.comparing.people import People, Person
from ratings.reports.comparing.rows import Pairs, rows_of
from ratings.reports.comparing.versions import pair_corrected, pair_same_players
from ratings.reports.matching.match import Match
from ratings.tournaments.models import Report


def earlier_receipts(report: Report, matches: Sequence[Match], end: date) -> dict[int, datetime]:
    """By the index of the pairing. A withdrawn version does not count."""
    if report.tournament_id is None:
        return {}
    versions = Report.objects.filter(
        tournament=report.tournament_id,
        received_at__lt=report.received_at or timezone.now(),
        accepted_at=None,
    ).exclude(state=Report.State.WITHDRAWN)
    if not (oldest_last := list(versions.order_by("-received_at"))):
        return {}
    people = People(report.event.entrants, matches)
    new = dict(enumerate(rows_of(report.event, people.of_entrants, end)))
    receipts: dict[int, datetime] = {}
    while oldest_last:
        version = oldest_last.pop(0)
        numbers = [
            people.number(Person(key, entrant.name, entrant.fide_id or entrant.unsure_id))
            for entrant, key in zip(version.event.entrants, version.links, strict=False)
        ]
        pairs = Pairs(new, dict(enumerate(rows_of(version.event, numbers, version.end or end))))
        pair_same_players(pairs, report.partial)
        pair_corrected(pairs, new, report.partial)
        if version.received_at:
            receipts |= dict.fromkeys(pairs.found, version.received_at)
    return receipts
