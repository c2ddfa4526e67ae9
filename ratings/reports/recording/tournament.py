"""A tournament's name, days and other details, as its reports give them."""

from datetime import date
from typing import Any

from django.db.models import Max, Min

from ratings.reports.comparing.ledger import sent_reports
from ratings.reports.review import Review
from ratings.tournaments.access import organiser_of
from ratings.tournaments.models import Report, Tournament

DetailChanges = dict[str, list[Any]]
"""By field name, the old and the new value."""


def new_tournament(review: Review) -> Tournament:
    organiser = organiser_of(review.report.sender)
    return Tournament.objects.create(
        organiser=organiser,
        club=organiser.club if organiser else None,
        start=review.start,
        end=review.end,
        **_details(review.report),
    )


def _details(report: Report) -> dict[str, Any]:
    event = report.event
    return {
        "name": report.name,
        "category_id": report.category_id,
        "system": report.system,
        "place": report.place,
        "time_control": event.time_control,
        "arbiter": event.arbiter,
    }


def take_details(review: Review, tournament: Tournament) -> DetailChanges:
    """Copy the report's details to its tournament, and return what changed.

    A part leaves them as they are, and so does a report that a later whole version has overtaken.
    """
    report, details = review.report, _details(review.report)
    accepted = [each for each in review.ledger.reports.values() if each.accepted_at]
    overtaken = any(each.turn > report.turn and not each.partial for each in accepted)
    if report.partial or overtaken:
        renames = report.corrects and report.corrects.name == tournament.name and not overtaken
        details = {"category_id": report.category_id, "name": report.name if renames else ""}
    details = {name: value for name, value in details.items() if value}
    if review.effect is not None:
        before = {game.row.pair for game in review.ledger.recorded.values() if not game.dropped}
        system = details.get("system", tournament.system)
        details["system"] = _system(tournament, system, was_one_pair=len(before) == 1)
    changes = {
        name: [getattr(tournament, name), value]
        for name, value in details.items()
        if value != getattr(tournament, name)
    }
    _set(tournament, {name: new for name, (_, new) in changes.items()})
    return changes


def _system(tournament: Tournament, system: str, *, was_one_pair: bool) -> str:
    """Recognise a match that comes game by game, and a tournament that only began like one."""
    games = tournament.games.filter(dropped=False)
    pairs = {frozenset(pair) for pair in games.values_list("white", "black").distinct()[:3]}
    if len(pairs) == 1 and not system:
        rounds = list(games.filter(table=0).values_list("round", flat=True)[:3])
        one_round = len(rounds) == 2 and rounds[0] is not None and rounds[0] == rounds[1]
        return Tournament.System.MATCH if len(rounds) > 1 and not one_round else system
    outgrown = system == Tournament.System.MATCH and was_one_pair and len(pairs) > 1
    return "" if outgrown else system


def restore_details(withdrawn: Report, tournament: Tournament) -> None:
    """Undo `take_details`, except where staff or a later report have given a field since."""
    changes: DetailChanges = (withdrawn.undo or {}).get("details", {})
    later = [r for r in sent_reports(tournament.pk) if r.accepted_at and r.turn > withdrawn.turn]
    restored = {}
    for name, (old, new) in changes.items():
        heir = next((each for each in later if _gives(each, name)), None)
        if heir is None and getattr(tournament, name) == new:
            restored[name] = old
        elif heir and heir.undo:
            # Pass the old value on, in case the later report is withdrawn too.
            heir.undo["details"][name] = [old, heir.undo["details"].get(name, [old, new])[1]]
            heir.save(update_fields=["undo"])
    system = restored.get("system", tournament.system)
    restored["system"] = _system(tournament, system, was_one_pair="system" in restored)
    _set(tournament, restored)


def _gives(report: Report, name: str) -> bool:
    is_changed = name in (report.undo or {}).get("details", ())
    return is_changed or (not report.partial and bool(_details(report)[name]))


def fit_days(tournament: Tournament, *, after_withdrawing: bool = False) -> None:
    """Set the days to those of the last whole version and the parts since, and of every game.

    Until a report is accepted, those that wait give the days, or else the announcement does.
    """
    sent = sent_reports(tournament.pk)
    reports = [each for each in sent if each.accepted_at]
    if not reports and tournament.announced and not after_withdrawing:
        return
    if not (reports or tournament.announced):
        reports = [each for each in sent if each.is_open]
    corrected = {each.corrects_id for each in reports}
    last_whole = max((each.turn for each in reports if not each.partial), default=None)
    days = [
        day
        for each in reports
        if each.turn >= (last_whole or 0) and each.pk not in corrected
        for day in (each.span() if each.is_open else (each.start, each.end))
    ]
    if tournament.announced and last_whole is None:
        days += _announced_days(tournament)
    days += tournament.games.filter(dropped=False).aggregate(Min("day"), Max("day")).values()
    if known := list(filter(None, days)):
        _set(tournament, {"start": min(known), "end": max(known)})


def _announced_days(tournament: Tournament) -> list[date]:
    first = tournament.reports.exclude(accepted_at=None).order_by("accepted_at", "pk").first()
    stored = first and first.undo and first.undo.get("days")
    return list(map(date.fromisoformat, stored)) if stored else [tournament.start, tournament.end]


def _set(tournament: Tournament, values: dict[str, Any]) -> None:
    changed = [name for name, value in values.items() if getattr(tournament, name) != value]
    for name in changed:
        setattr(tournament, name, values[name])
    tournament.save(update_fields=changed)
