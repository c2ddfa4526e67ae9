"""What a file lacks: its name, dates and category, and the tournament that it belongs to."""

from typing import Any

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.base.validation import check_fields
from ratings.names import fold
from ratings.tournaments.access import may_report_on, own_tournaments
from ratings.tournaments.locking import changing, wrong_state
from ratings.tournaments.models import Report, Tournament
from ratings.words import Refusal, say

DETAILS = (
    *("name", "start", "end", "category", "system", "place"),
    *("id_kind", "tournament", "partial", "keep_repeats"),
)


def set_details(report: Report, *, by: User | None = None, **details: Any) -> None:
    """Change any of `DETAILS`, and leave the others as they are.

    With a `tournament`, the report is its first (if it was announced), its new version, or with
    `partial` a further part. With None it is a new tournament.
    """
    if unknown := details.keys() - set(DETAILS):
        raise TypeError(f"Not details of a report: {sorted(unknown)}")
    with changing(report):
        if not report.is_open:
            raise wrong_state(report)
        changed = {name: new for name, new in details.items() if getattr(report, name) != new}
        if not changed:
            return
        _check(report, changed, by or report.sender)
        values = {
            name: (_logged(getattr(report, name)), _logged(new)) for name, new in changed.items()
        }
        for name, value in changed.items():
            setattr(report, name, value)
        report.is_clean = False
        report.save(update_fields=[*changed, "is_clean"])
        record_change(by, report, say("Details changed."), values=values)


def _logged(value: object) -> object:
    return value if value is None or isinstance(value, bool) else str(value)


def _check(report: Report, changed: dict[str, Any], by: User | None) -> None:
    check_fields(Report(**changed), *changed)
    start, end = changed.get("start", report.start), changed.get("end", report.end)
    if start and end and end < start:
        raise Refusal(say("The last day is before the first."))
    if changed.get("keep_repeats") and by is not None and not by.is_staff:
        raise Refusal(say("Only staff can rule that repeated games were really played again."))
    tournament = changed.get("tournament")
    if tournament is not None and not may_report_on(by, tournament):
        raise Refusal(say("That tournament is another club's. Choose one of your own."))


def likely_tournament(report: Report, sender: User) -> tuple[Tournament | None, bool]:
    """The sender's tournament of this name and time, and whether the report seems a part of it."""
    if not (report.name and report.start and report.end):
        return None, False
    meanwhile = own_tournaments(sender).filter(start__lte=report.end, end__gte=report.start)
    for tournament in meanwhile.filter(void_reason="").order_by("-pk"):
        if fold(tournament.name) == fold(report.name):
            return tournament, _starts_later(report, tournament)
    return None, False


def _starts_later(report: Report, tournament: Tournament) -> bool:
    """Whether games are on record from before the report's first round or day."""
    games = tournament.games.filter(dropped=False)
    pairings = report.event.pairings
    first_round = min((pairing.round or 0 for pairing in pairings), default=0)
    if games.filter(round__lt=first_round).exists():
        return True
    first_day = min((pairing.day for pairing in pairings if pairing.day), default=None)
    return first_day is not None and games.filter(day__lt=first_day).exists()
