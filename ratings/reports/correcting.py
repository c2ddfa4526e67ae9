"""What a sender starts from when correcting a report's own games."""

from dataclasses import replace

from ratings.formats.event import Event, Pairing
from ratings.reports.comparing.earlier_reports import apply_earlier_reports
from ratings.reports.comparing.ledger import KnownGame, Ledger, sent_reports
from ratings.tournaments.models import Report


def latest_correction(report: Report) -> Report:
    """Return the last report that corrects this one, directly or not, or else the report itself."""
    chain, latest = {report.pk}, report
    for other in sent_reports(report.tournament_id):
        if other.corrects_id in chain:
            chain.add(other.pk)
            latest = latest if other.is_returned else other
    return latest


def event_as_it_stands(report: Report) -> Event:
    """Return the report's event with the results and removals of later reports applied."""
    if report.state not in (Report.State.WAITING, Report.State.ACCEPTED) or not report.game_ids:
        return report.event
    ledger = Ledger.load(report.tournament_id)
    apply_earlier_reports(ledger, Report())
    people = ledger.sides.of_sent(report)
    games = zip(report.event.pairings, map(ledger.expected.get, report.game_ids), strict=False)
    pairings = [
        _with_result(each, game, people) for each, game in games if not (game and game.dropped)
    ]
    return replace(report.event, pairings=pairings)


def _with_result(pairing: Pairing, game: KnownGame | None, people: list[int]) -> Pairing:
    if game is None:
        return pairing
    row, entrants = game.reported, {people[at]: at for at in (pairing.white, pairing.black)}
    if set(row.pair) != entrants.keys():
        return pairing
    result = ("white_score", "black_score", "played", "white_place", "black_place")
    sides = {"white": entrants[row.white], "black": entrants[row.black]}
    return replace(pairing, **sides, **{name: getattr(row, name) for name in result})  # type: ignore[arg-type]
