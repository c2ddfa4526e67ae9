"""Reviewing a report: its players, its games beside those on record, and the findings."""

from datetime import date

from django.utils import timezone

from ratings.formats.findings import Grade
from ratings.lists.models import RatingList
from ratings.reports.checks import category, details, games, lists, players
from ratings.reports.comparing.copies import find_overlaps
from ratings.reports.comparing.difference import describe
from ratings.reports.comparing.versions import compare_version
from ratings.reports.matching.entrants import match_entrants
from ratings.reports.review import Review
from ratings.reports.settling import earlier_choices
from ratings.tournaments.models import Report

GRAVEST_FIRST = list(Grade)
TOURNAMENT_DETAILS = ("name", "start", "end", "category_id")


def review_report(report: Report) -> Review:
    """Changes nothing. A report that is no longer open is not compared with the records."""
    start, end = _span(report)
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
    version = compare_version(report, matches, start, end)
    review = Review(report, matches, id_kind, start, end, version)
    review.findings = [
        *report.event.findings,
        *details.check(review),
        *category.check(report),
        *players.check(review),
    ]
    if report.is_open and report.event.pairings:
        _compare(review)
        review.findings += games.check(review)
    review.findings.sort(key=lambda each: (GRAVEST_FIRST.index(each.grade), each.line or 0))
    if report.is_open and report.end and report.category:
        review.findings += lists.check(review, rating_lists)
    return review


def lists_of(report: Report) -> list[RatingList]:
    return list(RatingList.objects.filter(category=report.category_id or ""))


def _span(report: Report) -> tuple[date, date]:
    days = {pairing.day for pairing in report.event.pairings} | {report.start, report.end}
    known = [day for day in days if day] or [timezone.localdate()]
    return min(known), max(known)


def _compare(review: Review) -> None:
    report, version = review.report, review.version
    standing = {at for at, key in version.kept.items() if not version.stored[key].dropped}
    review.overlaps = find_overlaps(report, review.matches, standing, review.start, review.end)
    for overlap in review.overlaps:
        review.left_out.update(overlap.repeated, overlap.contradicted)
    if version.stored:
        review.difference = describe(review.event, version, review.left_out, review.end)
        review.has_news = review.difference.count > 0 or _changes_more_than_games(review)
    else:
        review.has_news = len(review.left_out) < len(review.event.pairings)


def _changes_more_than_games(review: Review) -> bool:
    report, version = review.report, review.version
    links_a_guest = any(
        match.key and side > 0 and version.sides[side].player is None
        for match, side in zip(review.matches, version.people, strict=True)
    )
    if links_a_guest or report.partial:
        return links_a_guest
    wanted = (report.name, review.start, review.end, report.category_id)
    return wanted != tuple(getattr(report.tournament, name) for name in TOURNAMENT_DETAILS)
