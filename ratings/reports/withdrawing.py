"""Withdrawing a report, which takes back its own changes and no others."""

from dataclasses import dataclass, field

from django.contrib.auth.models import User

from ratings.base.bulk import batches
from ratings.base.changes import record_change
from ratings.lists.periods import rated_for_good
from ratings.reports.comparing.copies import on_record_elsewhere
from ratings.reports.comparing.difference import Difference, describe
from ratings.reports.comparing.earlier_reports import apply_earlier_reports
from ratings.reports.comparing.ledger import Ledger
from ratings.reports.queueing import update_states
from ratings.reports.recording.participants import rebuild_byes
from ratings.reports.recording.particulars import rebuild_particulars
from ratings.reports.recording.past_games import keep_past_games
from ratings.reports.recording.tournament import fit_days, restore_details
from ratings.reports.recording.undoing import Undoing
from ratings.reports.recovering import recover_left_out_games
from ratings.reports.review import fingerprint_of, refuse_if_changed
from ratings.reports.reviewing import review_report
from ratings.reports.verdicts import forget_verdicts_around
from ratings.tournaments.locking import locked_report
from ratings.tournaments.models import Participant, Report, Spelling, Tournament
from ratings.words import Message, Refusal, say

State = Report.State


@dataclass
class TakingBack:
    """What returning or withdrawing a report would take back."""

    report: Report
    ledger: Ledger
    difference: Difference = field(default_factory=Difference)
    """What it does to the games: it undoes the report's changes that no later report makes too."""
    undoing: Undoing | None = None
    obstacle: Message | None = None
    """Why it cannot be withdrawn."""

    @property
    def fingerprint(self) -> str:
        changes = self.difference
        return fingerprint_of(self.report.state, changes.counts, changes.corrected, changes.added)


def taking_back(report: Report) -> TakingBack:
    """Work out what would be taken back. Stores nothing."""
    if report.accepted_at and report.state != State.WITHDRAWN:
        undoing = Undoing.of(report)
        return TakingBack(
            report, undoing.ledger, undoing.difference().reversed(), undoing, _obstacle(undoing)
        )
    if report.state != State.WAITING:
        return TakingBack(report, Ledger.load(None))
    review = review_report(report)
    ledger = review.ledger
    queue = Ledger.load(report.tournament_id)
    apply_earlier_reports(queue, Report())  # This gives ids to the reports of release 1.0.0.
    later = (r for r in queue.reports.values() if r.turn > report.turn and not r.is_returned)
    stays = set().union(*(each.games_touched for each in later))
    edits = (edit for edit in review.edits() if edit.game_id not in stays)
    own_changes = describe(ledger.expected, edits, ledger.sides.persons)
    return TakingBack(report, ledger, own_changes.reversed())


def may_withdraw(report: Report) -> bool:
    if report.state == State.WITHDRAWN:
        return False
    return not (report.accepted_at and _obstacle(Undoing.of(report)))


def withdraw_report(report: Report, by: User | None, *, seen: str | None = None) -> bool:
    """Withdraw a report, or discard a draft, and return whether this call did.

    `seen` is the fingerprint of what `taking_back` showed.
    """
    with locked_report(report):
        if report.state == State.WITHDRAWN:
            return False
        taken = taking_back(report)
        if taken.obstacle:
            raise Refusal(taken.obstacle)
        refuse_if_changed(taken, seen)
        report.state, report.doubt_count = State.WITHDRAWN, 0
        report.save(update_fields=["state", "doubt_count"])
        added, corrected, removed = taken.difference.counts
        counts = {"added": added, "corrected": corrected, "dropped": removed}
        record_change(by, report, say("Withdrawn."), **counts if taken.undoing else {})
        if report.tournament and taken.undoing:
            _undo(taken.undoing, report.tournament, by)
        elif report.tournament and report.received_at:
            update_states(report.tournament, by)
    return True


def _undo(undoing: Undoing, tournament: Tournament, by: User | None) -> None:
    report = undoing.report
    undo = report.undo or {}
    undoing.store()
    keep_past_games(tournament, by)
    restore_details(report, tournament)
    Participant.objects.filter(pk__in=_guests_again(undoing)).update(player=None)
    Spelling.objects.filter(pk__in=undo.get("spellings", ())).delete()
    recovered = tournament.reports.filter(recovered=Report.Recovery.COPY, upload=report.upload_id)
    for part in recovered.filter(state=State.WAITING):
        withdraw_report(part, by)
    forget_verdicts_around(tournament)
    update_states(tournament, by)
    rebuild_byes(tournament)
    rebuild_particulars(tournament)
    fit_days(tournament, after_withdrawing=True)
    recover_left_out_games(tournament, by)


def _guests_again(undoing: Undoing) -> list[int]:
    """List the guests whom the report linked to a member, and no other accepted report does."""
    report, ledger = undoing.report, undoing.ledger
    linked = (report.undo or {}).get("linked", [])
    others = (r for r in ledger.reports.values() if linked and r.accepted_at and r.pk != report.pk)
    members = {player for other in others for player in other.links}
    return [side for side in linked if ledger.sides.persons[side].player not in members]


def _obstacle(undoing: Undoing) -> Message | None:
    report, recorded = undoing.report, undoing.ledger.recorded
    if report.undo is None:
        return say(
            "This report was accepted by an earlier release, which did not keep what it changed. "
            "Send a new version instead."
        )
    guests = set(_guests_again(undoing))
    changed = {
        *undoing.changed_games(),
        *(k for k, g in recorded.items() if guests & {*g.row.pair}),
    }
    changed |= set(report.earlier_results.values_list("game", flat=True))
    if "category_id" in report.undo.get("details", ()):
        changed = set(recorded)
        later = [
            r for r in undoing.ledger.reports.values() if r.accepted_at and r.turn > report.turn
        ]
        if later and all(each.partial for each in later):
            return say(
                "Later parts count on the category that this report gave. Send a new version."
            )
    # A correction of rated games can be taken back until a list has been published with it.
    published = rated_for_good().filter(rating_date__current__published_at__gte=report.accepted_at)
    rated = (key for key in changed if recorded[key].rated_on)
    if any(published.filter(game__in=batch).exists() for batch in batches(rated)):
        return say("This report has been rated. Send a new version, or ask the rating officer.")
    revived = [
        game.row
        for key, game in undoing.restored.items()
        if not (game.dropped or recorded[key].is_at(game.row))
    ]
    if other := on_record_elsewhere(revived, undoing.ledger.sides.persons, report.tournament_id):
        return say(
            "Games that this report removed or changed are now on record in “{tournament}”, "
            "and would count twice. Send a new version instead.",
            tournament=other.name,
        )
    return None
