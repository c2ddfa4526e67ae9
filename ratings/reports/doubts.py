"""Answering doubts about who played."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db.models import Max

from ratings.base.changes import record_change
from ratings.players.models import Player
from ratings.reports.matching.directory import Directory
from ratings.reports.matching.entrants import Choice
from ratings.reports.matching.match import Decision, Match
from ratings.reports.queueing import after_editing
from ratings.reports.review import Review, fingerprint_of
from ratings.reports.reviewing import review_report
from ratings.tournaments.locking import locked_report, wrong_state
from ratings.tournaments.models import Report
from ratings.words import Refusal, say

HIGHEST_KEY = 2**31 - 1


def answer_doubts(
    report: Report, choices: Mapping[int, Choice | None], by: User | None = None
) -> None:
    """Store answers by entrant index: a player's id, `guest`, `new`, or None to take one back."""
    with locked_report(report):
        if not report.is_open:
            raise wrong_state(report)
        _check(report, choices)
        merged = {**report.choices, **{str(at): choice for at, choice in choices.items()}}
        merged = {at: choice for at, choice in merged.items() if choice is not None}
        if merged != report.choices:
            report.choices = merged
            report.newest_player = Player.objects.aggregate(last=Max("pk"))["last"] or 0
            report.save(update_fields=["choices", "newest_player"])
            record_change(by, report, say("Players settled: {count}.", count=len(choices)))
            after_editing(report, by)


def unsettled(review: Review, *, guests: bool = False) -> list[Match]:
    """Return the entrants in doubt or, with `guests`, those taken for guests with no question."""
    if guests:
        unasked = (m for m in review.matches if str(m.entrant) not in review.report.choices)
        return [match for match in unasked if match.decision is Decision.GUEST]
    return [m for m in review.matches if m.decision in (Decision.DOUBT, Decision.UNKNOWN)]


def questions_fingerprint(matches: list[Match]) -> str:
    """Return a digest of who is asked about, and of the players offered for each."""
    return fingerprint_of([(m.entrant, [c.player.key for c in m.candidates]) for m in matches])


def settle_the_rest(
    report: Report,
    choice: Decision,
    seen: str,
    by: User | None = None,
    *,
    answers: Mapping[int, Choice | None] | None = None,
    guests: bool = False,
) -> int:
    """Store the `answers`, settle all others who are `unsettled` as `choice`, and count those.

    `seen` is the `questions_fingerprint` that the page showed. If nobody is left, as on a second
    click, nothing is stored. An entrant without a name cannot be a new player, and stays open.
    """
    with locked_report(report):
        if not report.is_open:
            raise wrong_state(report)
        left, answers = unsettled(review_report(report), guests=guests), answers or {}
        entrants = report.event.entrants
        able = [m.entrant for m in left if choice is not Decision.NEW or entrants[m.entrant].name]
        if not able:
            return 0
        if seen != questions_fingerprint(left):
            raise Refusal(
                say("The players to settle have changed since you saw them. Look at them again.")
            )
        rest = {at: choice.value for at in able if answers.get(at) is None}
        answer_doubts(report, {**answers, **rest}, by)
        return len(rest)


def _check(report: Report, choices: Mapping[int, Choice | None]) -> None:
    entrants = report.event.entrants
    keys = {key for key in choices.values() if isinstance(key, int) and 0 < key <= HIGHEST_KEY}
    allowed = {None, Decision.GUEST, Decision.NEW, *Directory().find("id", keys)}
    for at, choice in choices.items():
        if not 0 <= at < len(entrants):
            raise Refusal(say("This report has no such entrant. Load the page again."))
        if choice not in allowed:
            raise Refusal(say("Choose a member, a guest or a new player."), entrants[at].line)
        if choice == Decision.NEW and not entrants[at].name:
            raise Refusal(say("A new player needs a name. Add it to the file."), entrants[at].line)
