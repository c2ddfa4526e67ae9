"""Games that a report left out as copies, once the tournament that had them has lost them."""

from dataclasses import replace

from django.contrib.auth.models import User

from ratings.formats.event_json import event_to_json
from ratings.reports.queueing import join_queue
from ratings.reports.reviewing import review_report
from ratings.tournaments.models import Report, Tournament

COPIED_FIELDS = (
    *("tournament_id", "upload_id", "sender_id", "name", "start", "end", "category_id"),
    *("id_kind", "choices", "newest_player", "received_at"),
)


def recover_left_out_games(tournament: Tournament, by: User | None) -> None:
    """Put such games before staff again, as a part of the tournament whose report gave them."""
    for report in Report.objects.filter(left_out_for=tournament, state=Report.State.ACCEPTED):
        part = _left_out_part(report)
        review = review_report(part)
        if review.effect_counts.added:
            join_queue(review, by)
            report.left_out_for.clear()
        else:
            part.delete()


def _left_out_part(report: Report) -> Report:
    pairings = zip(report.event.pairings, report.game_ids or (), strict=False)
    left_out = [pairing for pairing, game_id in pairings if game_id is None]
    event = replace(report.event, pairings=left_out, byes=[], findings=[])
    return Report.objects.create(
        **{name: getattr(report, name) for name in COPIED_FIELDS},
        reading=event_to_json(event),
        partial=True,
        recovered=Report.Recovery.COPY,
        player_count=len({at for pairing in left_out for at in (pairing.white, pairing.black)}),
        game_count=event.game_count,
    )
