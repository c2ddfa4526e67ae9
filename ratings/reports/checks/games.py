"""Findings about a report's games beside those on record."""

from collections.abc import Iterator, Sequence

from ratings.formats.findings import Finding, Grade
from ratings.reports.comparing.copies import Overlap
from ratings.reports.review import Review
from ratings.tournaments.models import Report
from ratings.words import Message, say


def check(review: Review) -> Iterator[Finding]:
    if not review.has_news:
        # The reports ahead of it may have gone, and accepting it then does no harm.
        harmless = review.report.state == Report.State.WAITING and bool(review.version.known)
        yield Finding(Grade.NOTE if harmless else Grade.ERROR, nothing_new(review))
    for overlap in review.overlaps:
        yield from _of_overlap(review, overlap)
    yield from _of_version(review)
    yield from _of_staff_changes(review)


def nothing_new(review: Review) -> Message:
    copied = [overlap for overlap in review.overlaps if overlap.repeated or overlap.contradicted]
    if not copied:
        return say(
            "These games are already on record, in “{tournament}”: this version has nothing new.",
            tournament=str(review.report.tournament),
        )
    return say(
        "These games are already on record, in “{tournament}”, so there is nothing new to rate. "
        "To correct them, send a new version of that report.",
        tournament=str(copied[0].tournament),
    )


def _at(review: Review, pairings: Sequence[int], grade: Grade, cause: Message) -> Finding:
    return Finding(grade, cause, review.event.pairings[pairings[0]].line)


def _of_overlap(review: Review, overlap: Overlap) -> Iterator[Finding]:
    name = overlap.tournament.name
    if overlap.repeated and review.has_news:
        cause = say(
            "Games left out for being on record already, in “{tournament}”: {count}. "
            "If they were really played again, tell the rating officer.",
            tournament=name,
            count=review.count(overlap.repeated),
        )
        yield _at(review, overlap.repeated, Grade.WARNING, cause)
    if overlap.contradicted:
        cause = say(
            "Games left out for being on record with another result, in “{tournament}” of {day}: "
            "{count}. To correct them, send a new version of that report.",
            tournament=name,
            day=overlap.tournament.end,
            count=review.count(overlap.contradicted),
        )
        yield _at(review, overlap.contradicted, Grade.WARNING, cause)
    if overlap.suspected:
        cause = say(
            "Games between players who also met in “{tournament}” at that time: {count}. "
            "They will be rated, so check that they are other games.",
            tournament=name,
            count=review.count(overlap.suspected),
        )
        yield _at(review, overlap.suspected, Grade.WARNING, cause)
    if overlap.double_booked:
        cause = say(
            "Games of players who had another opponent on the same day, in “{tournament}”: "
            "{count}. Check the dates, and that these are not the same games reported wrongly.",
            tournament=name,
            count=review.count(overlap.double_booked),
        )
        yield _at(review, overlap.double_booked, Grade.WARNING, cause)


def _of_version(review: Review) -> Iterator[Finding]:
    if review.difference is None or review.effect is None:
        return
    if removed := review.difference.removed or review.effect.removed:
        cause = say("Games sent before that this report removes: {count}.", count=len(removed))
        yield Finding(Grade.WARNING, cause)
    if rated := [change for change in review.effect if change.rated]:
        cause = say(
            "Changed games that have been rated already: {count}. "
            "Their ratings change only when staff publish a correction.",
            count=len(rated),
        )
        yield Finding(Grade.WARNING, cause, rated[0].line)
    version, report = review.version, review.report
    if later := [at for at, key, _ in version.games() if review.ledger.is_overtaken(key, report)]:
        cause = say(
            "Games that stay as a later report has left them: {count}.", count=review.count(later)
        )
        yield _at(review, later, Grade.NOTE, cause)


def _of_staff_changes(review: Review) -> Iterator[Finding]:
    version, recorded = review.version, review.ledger.recorded
    games = {at: recorded[key] for at, key in version.known.items() if key in recorded}
    if void := [at for at, game in games.items() if game.void_reason]:
        cause = say(
            "Games that staff have made void, and that stay so: {count}.", count=review.count(void)
        )
        yield _at(review, void, Grade.NOTE, cause)
    if overruled := list(version.as_reported):
        cause = say(
            "Games whose result or player staff have changed, and that stay so: {count}.",
            count=review.count(overruled),
        )
        yield _at(review, overruled, Grade.NOTE, cause)
    undone = [
        at
        for at, game in games.items()
        if any(getattr(version.rows[at], n) != getattr(game.row, n) for n in game.as_reported or ())
    ]
    if undone:
        cause = say(
            "Games that staff had changed, and that this version changes again: {count}. "
            "Check them.",
            count=review.count(undone),
        )
        yield _at(review, undone, Grade.WARNING, cause)
