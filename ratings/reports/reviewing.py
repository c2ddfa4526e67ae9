"""Reviewing a report: its players, its games beside those on record, and the findings."""

from ratings.base.bulk import rows_where
from ratings.formats.findings import Grade
from ratings.lists.models import RatingList
from ratings.players.models import Player
from ratings.reports.checks import (
    category,
    details,
    games,
    history,
    identity,
    lists,
    membership,
    players,
)
from ratings.reports.comparing.copies import find_overlaps
from ratings.reports.comparing.difference import describe
from ratings.reports.comparing.earlier_reports import apply_earlier_reports
from ratings.reports.comparing.ledger import Ledger
from ratings.reports.comparing.versions import Version, compare_version
from ratings.reports.matching.entrants import match_entrants
from ratings.reports.matching.match import Decision, FoundPlayer, Match
from ratings.reports.matching.remembered import earlier_choices
from ratings.reports.review import Review
from ratings.tournaments.models import Bye, Report

GRAVEST_FIRST = list(Grade)


def review_report(report: Report, *, deadline_waived: bool = False) -> Review:
    """Work out who played, what the report changes and what is wrong with it. Stores nothing.

    A report that is no longer open is not compared with the records.
    """
    start, end = report.span()
    rating_lists = lists_of(report)
    choices = {int(at): choice for at, choice in report.choices.items() if report.event.entrants}
    matches, id_kind = match_entrants(
        report.event,
        end,
        rating_lists[0] if rating_lists else None,
        id_kind=report.id_kind,
        choices=choices,
        earlier=earlier_choices(report),
        newest_player=report.newest_player,
    )
    if report.is_open and report.received_at:
        _keep_erased_members(report, matches)
    compared = report.is_open and bool(report.event.pairings)
    ledger = Ledger.load(report.tournament_id if compared else None)
    earlier = apply_earlier_reports(ledger, report)
    people = ledger.sides.of_matches(report.event.entrants, matches)
    version = compare_version(report, people, ledger, start, end)
    review = Review(report, matches, id_kind, start, end, ledger, version, earlier)
    review.deadline_waived = deadline_waived
    review.findings = [
        *report.event.findings,
        *details.check(review),
        *category.check(report),
        *players.check(review),
    ]
    if compared:
        _compare(review)
        review.findings += [*history.check(review), *games.check(review), *identity.check(review)]
        review.findings += [*membership.check(review), *players.check_erased_names(review)]
    review.findings.sort(key=lambda each: (GRAVEST_FIRST.index(each.grade), each.line or 0))
    if report.is_open and report.end and report.category:
        review.findings += lists.check(review, rating_lists)
    return review


def lists_of(report: Report) -> list[RatingList]:
    return list(RatingList.objects.filter(category=report.category_id or ""))


def _keep_erased_members(report: Report, matches: list[Match]) -> None:
    """Keep the link to a member who was erased after the report was sent, and cannot be found."""
    erased = Player.objects.filter(erased=True).values_list("pk", *FoundPlayer._fields[1:])
    players = {row[0]: FoundPlayer(*row) for row in rows_where(erased, "pk", {*report.links})}
    for match, link in zip(matches, report.links, strict=False):
        if link in players:
            matches[match.entrant] = Match(match.entrant, Decision.MEMBER, players[link])


def _compare(review: Review) -> None:
    report, ledger = review.report, review.ledger
    version, recorded = review.version, ledger.recorded
    known = ((at, recorded[key]) for at, key in version.known.items() if key in recorded)
    on_record = {at for at, game in known if game.is_at(version.rows[at])}
    review.overlaps = find_overlaps(report, review.matches, on_record, review.start, review.end)
    review.left_out = {at for overlap in review.overlaps for at in overlap.left_out}
    # A game that is corrected into a copy of another tournament's must leave this one.
    for at in sorted(review.left_out & version.known.keys()):
        if not ledger.expected[version.known[at]].dropped and version.known[at] in recorded:
            version.removed.append(version.known.pop(at))
    if not ledger.expected:
        review.has_news = len(review.left_out) < len(review.event.pairings)
        return
    edits, persons = list(review.edits()), ledger.sides.persons
    review.difference = review.effect = describe(ledger.expected, edits, persons)
    if review.earlier:
        review.effect = describe(ledger.recorded, edits, persons)
    changes_games = review.difference.count > 0 or review.effect.count > 0
    review.has_news = bool(changes_games or review.linked_guests) or _changes_details(version)


def _changes_details(version: Version) -> bool:
    report, tournament = version.report, version.report.tournament
    assert tournament is not None
    byes = {(version.people[bye.entrant], bye.round, bye.score) for bye in report.event.byes}
    stored = Bye.objects.filter(participant__tournament=tournament)
    if not byes <= set(stored.values_list("participant", "round", "score")):
        return True
    if version.partial:
        return report.corrects is not None and report.name != report.corrects.name
    own = (report.name, *report.span(), report.category_id)
    return own != (tournament.name, tournament.start, tournament.end, tournament.category_id)
