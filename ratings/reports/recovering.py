"""Games that a report left out as copies, once the tournament that had them has lost them."""

from dataclasses import replace
from datetime import datetime

from django.contrib.auth.models import User

from ratings.formats.event import Pairing
from ratings.formats.event_json import event_to_json
from ratings.reports.comparing.ledger import sent_reports
from ratings.reports.queueing import join_queue
from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.tournaments.models import Report, Tournament

COPIED_FIELDS = (
    *("tournament_id", "upload_id", "sender_id", "name", "start", "end", "category_id"),
    *("id_kind", "choices", "newest_player"),
)


def recover_left_out_games(tournament: Tournament, by: User | None) -> None:
    """Queue, as a new part, the games left out as copies that this tournament no longer has."""
    reports = Report.objects.filter(left_out_for=tournament).exclude(state=Report.State.WITHDRAWN)
    for report in filter(_still_gives_them, reports.order_by("-turn")):
        first = reports.filter(tournament=report.tournament_id).earliest("received_at")
        pairings = zip(report.event.pairings, report.game_ids or (), strict=False)
        left_out = [pairing for pairing, game_id in pairings if game_id is None]
        trial = _part_of(report, left_out, first.received_at)
        missing = _missing(review_report(trial))
        trial.delete()
        if missing:
            join_queue(review_report(_part_of(report, missing, first.received_at)), by)
        if len(missing) == len(left_out):
            report.left_out_for.clear()


def _still_gives_them(report: Report) -> bool:
    """Tell whether no accepted whole version, or correction of this report, came after it."""
    later = (
        r for r in sent_reports(report.tournament_id) if r.accepted_at and r.turn > report.turn
    )
    return all(each.partial and each.corrects_id != report.pk for each in later)


def _missing(review: Review) -> list[Pairing]:
    """List the pairings that no tournament has, with this result or another."""
    found = review.left_out | {at for overlap in review.overlaps for at in overlap.suspected}
    found |= {
        at for at, key in review.version.known.items() if not review.ledger.expected[key].dropped
    }
    return [pairing for at, pairing in enumerate(review.event.pairings) if at not in found]


def _part_of(report: Report, pairings: list[Pairing], received_at: datetime | None) -> Report:
    event = replace(report.event, pairings=pairings, byes=[], findings=[])
    return Report.objects.create(
        **{name: getattr(report, name) for name in COPIED_FIELDS},
        reading=event_to_json(event),
        received_at=received_at,
        partial=True,
        recovered=Report.Recovery.COPY,
        player_count=len({at for pairing in pairings for at in (pairing.white, pairing.black)}),
        game_count=event.game_count,
    )
