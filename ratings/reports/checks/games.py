"""Findings about a report's games beside those on record."""

from collections.abc import Iterator
from functools import partial

from ratings.formats.findings import Finding, Grade
from ratings.reports.comparing.copies import Overlap
from ratings.reports.review import Review
from ratings.tournaments.models import Report
from ratings.words import N_, Message, say

_REPEATED = N_(
    "Games left out for being on record already, in “{tournament}”: {count}. "
    "If they were really played again, tell the rating officer."
)
_CONTRADICTED = N_(
    "Games left out for being on record with another result, in “{tournament}” of {day}: "
    "{count}. To correct them, send a new version of that report."
)
_SUSPECTED = N_(
    "Games between players who also met in “{tournament}” at that time: {count}. "
    "They will be rated, so check that they are other games."
)
_DOUBLE_BOOKED = N_(
    "Games of players who had another opponent on the same day, in “{tournament}”: "
    "{count}. Check the dates, and that these are not the same games reported wrongly."
)
_RATED = N_(
    "Changed games that have been rated already: {count}. "
    "Their ratings change only when staff publish a correction."
)
_OVERTAKEN = N_("Games that stay as a later report has left them: {count}.")
_VOID = N_("Games that staff have made void, and that stay so: {count}.")
_OVERRULED = N_("Games whose result or player staff have changed, and that stay so: {count}.")
_UNDONE = N_(
    "Games that staff had changed, and that this version changes again: {count}. Check them."
)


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
    copied = [overlap for overlap in review.overlaps if overlap.left_out]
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


def _of_overlap(review: Review, overlap: Overlap) -> Iterator[Finding]:
    warn = partial(review.finding, tournament=overlap.tournament.name, day=overlap.tournament.end)
    yield from warn(overlap.repeated if review.has_news else [], _REPEATED)
    yield from warn(overlap.contradicted, _CONTRADICTED)
    yield from warn(overlap.suspected, _SUSPECTED)
    yield from warn(overlap.double_booked, _DOUBLE_BOOKED)


def _of_version(review: Review) -> Iterator[Finding]:
    if review.difference is None or review.effect is None:
        return
    if removed := review.difference.removed or review.effect.removed:
        cause = say("Games sent before that this report removes: {count}.", count=len(removed))
        yield Finding(Grade.WARNING, cause)
    if rated := [change for change in review.effect if change.rated]:
        yield Finding(Grade.WARNING, Message(_RATED, {"count": len(rated)}), rated[0].line)
    games = review.version.games()
    later = [at for at, key, _ in games if review.ledger.is_overtaken(key, review.report)]
    yield from review.finding(later, _OVERTAKEN, Grade.NOTE)


def _of_staff_changes(review: Review) -> Iterator[Finding]:
    version, recorded = review.version, review.ledger.recorded
    games = {at: recorded[key] for at, key in version.known.items() if key in recorded}
    yield from review.finding([at for at in games if games[at].void_reason], _VOID, Grade.NOTE)
    yield from review.finding(list(version.as_reported), _OVERRULED, Grade.NOTE)
    undone = [
        at
        for at, game in games.items()
        if any(getattr(version.rows[at], n) != getattr(game.row, n) for n in game.as_reported or ())
    ]
    yield from review.finding(undone, _UNDONE)
