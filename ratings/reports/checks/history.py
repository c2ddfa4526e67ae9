"""Findings about what became of this report, or of one like it, before."""

from collections.abc import Iterator

from ratings.formats.findings import Finding, Grade
from ratings.reports.comparing.difference import is_same_game
from ratings.reports.comparing.versions import Version
from ratings.reports.correcting import latest_correction
from ratings.reports.review import Review
from ratings.tournaments.models import Report
from ratings.words import Message, say

WHY_RECOVERED = {
    Report.Recovery.UPGRADE.value: say(
        "An earlier release set this report aside when another came, though some of its games "
        "never reached the record. They count once staff accept it."
    ),
    Report.Recovery.COPY.value: say(
        "These games were left out as copies, and have since left the tournament that had them. "
        "They count again once staff accept this."
    ),
}


def check(review: Review) -> Iterator[Finding]:
    report = review.report
    causes = [*_own_return(report), *_returned_before(review), *_sent_before(review)]
    if report.recovered:
        causes.append(WHY_RECOVERED[report.recovered])
    yield from (Finding(Grade.WARNING, cause) for cause in causes)
    corrected = report.corrects if report.state == Report.State.DRAFT else None
    if corrected and latest_correction(corrected) != corrected:
        cause = say("Another correction of these results has been sent since. Correct that one.")
        yield Finding(Grade.ERROR, cause)


def _own_return(report: Report) -> Iterator[Message]:
    if report.remark and report.is_mended:
        yield say(
            "Its players or details have changed since it was returned with this remark: {remark}",
            remark=report.remark,
        )
    elif report.remark:
        yield _nothing_changed(report)


def _nothing_changed(returned: Report) -> Message:
    return say(
        "Nothing has changed since this was returned with the remark: {remark}",
        remark=returned.remark,
    )


def _returned_before(review: Review) -> Iterator[Message]:
    report, returned = review.report, [each for each in review.earlier if each.report.is_returned]
    rows = {key: row for _, key, row in review.version.games()} if returned else {}
    causes = []
    for version in returned:
        games = [(rows.get(key), row) for _, key, row in version.games()]
        persons = review.ledger.sides.persons
        if all(new and is_same_game(old, new, persons) for new, old in games):
            causes.append(_unchanged(version, report))
        elif version.report.pk == report.corrects_id and (lost := _lost(version, review, {*rows})):
            causes.append(
                say("Games of the returned report that this one lacks: {count}.", count=lost)
            )
    yield from {str(cause): cause for cause in causes}.values()
    copies = report.with_the_same_file().filter(is_returned=True, state=Report.State.RETURNED)
    for copy in copies.exclude(tournament=report.tournament_id or 0).filter(name=report.name)[:1]:
        yield _nothing_changed(copy)


def _unchanged(returned: Version, report: Report) -> Message:
    before = returned.report
    details = [(each.game_count, each.name, each.category_id) for each in (before, report)]
    if details[0] == details[1]:
        return _nothing_changed(before)
    return say(
        "It has the same results as a report that was returned with this remark: {remark}",
        remark=before.remark,
    )


def _lost(returned: Version, review: Review, kept: set[int]) -> int:
    """Count the returned report's games that no other report gives."""
    kept |= {*review.ledger.present()}
    return len({row.table or -at - 1 for at, key, row in returned.games() if key not in kept})


def _sent_before(review: Review) -> Iterator[Message]:
    report = review.report
    if report.state != Report.State.DRAFT:
        return
    only_repeats = not any(review.counts) and any(review.effect_counts)
    if only_repeats or report.with_the_same_file().filter(state=Report.State.WAITING).exists():
        yield say("These games have been sent before, and wait for review. They count only once.")
