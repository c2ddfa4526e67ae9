"""A club's own file of results, which may grow from week to week. Only its new games count."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.models import Upload
from ratings.formats.event_json import event_to_json
from ratings.formats.findings import Finding, Grade, refuse_together
from ratings.lists.dates import first_open_day
from ratings.lists.models import RatingList
from ratings.lists.publish.continuous import update_list
from ratings.reports.accepting import accept_reviewed
from ratings.reports.club.drafts import drafts_of, leave_out
from ratings.reports.club.joining import join_if_never_a_member
from ratings.reports.club.names import Question, ask_about, settle_names
from ratings.reports.matching.match import Decision
from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.reports.strangers import Attendee, find_attendees
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Report
from ratings.words import N_, Message, say

IN_THE_FUTURE = N_("Games dated in the future: {count}. Check the dates.")
CONTRADICTED = N_(
    "Games that are on record with another result, which stays: {count}. "
    "To change one, find the game on the desk."
)
SUSPECTED = N_(
    "Games that are added though these players have a like game on record: {count}. "
    "Check that they played again."
)


@dataclass
class Spreadsheet:
    """What a file would bring, worked out without storing anything."""

    drafts: list[Report]
    """Those with new games. They are not saved."""
    members: list[Attendee]
    strangers: list[Attendee]
    """Both hold only those who have a new game."""
    questions: list[Question]
    new_games: int
    known_games: int
    warnings: list[Finding]


class Taken(NamedTuple):
    games: int
    members: int
    waits: Sequence[Message] = ()
    """Why the list is held, if it is."""


def read_spreadsheet(upload: Upload, rating_list: RatingList) -> Spreadsheet:
    """Read the file and compare it with the records. A file with errors is refused."""
    drafts = drafts_of(upload, rating_list.category)
    attendees = find_attendees(drafts)
    for each in attendees:
        each.take_seats(each.player.key if each.player else Decision.GUEST.value)
    reviews = [review_report(draft, deadline_waived=True) for draft in drafts]
    fresh = [review for review in reviews if review.has_news]
    refuse_together({str(each): each for review in fresh for each in review.errors}.values())
    # A stranger with only games that are on record was a guest in them, or has been erased since.
    playing = {(id(review.report), side) for review in fresh for side in _with_new_games(review)}
    attendees = [e for e in attendees if any((id(draft), at) in playing for draft, at in e.seats)]
    strangers = [each for each in attendees if not each.player]
    members = [each for each in attendees if each.player]
    new_games = sum(review.counts.added for review in fresh)
    warnings = {str(each): each for review in reviews for each in _warnings(review)}
    return Spreadsheet(
        [review.report for review in fresh],
        members,
        strangers,
        ask_about(strangers),
        new_games,
        sum(draft.game_count for draft in drafts) - new_games,
        list(warnings.values()),
    )


def take_spreadsheet(
    upload: Upload, rating_list: RatingList, answers: Mapping[str, str], by: User | None
) -> Taken | None:
    """Enrol the new names, record the new games, and bring the list up to date: all or nothing.

    `answers` are by `Question.key`. Return None if this upload has been taken before.
    """
    with locked_records():
        if upload.reports.exists():
            return None
        sheet = read_spreadsheet(upload, rating_list)
        # A membership that reached back into a published list would ask for its correction.
        joined = min(first_open_day(), timezone.localdate())
        enrolled = settle_names(sheet.strangers, sheet.questions, answers, sheet.drafts, joined, by)
        join_if_never_a_member(
            (each.player.key for each in sheet.members if each.player), joined, by
        )
        games = sum(_accept(draft, by) for draft in sheet.drafts)
        if not games:
            transaction.set_rollback(True)
            return Taken(0, 0)
        return Taken(games, enrolled, update_list(rating_list, by).waits)


def _accept(draft: Report, by: User | None) -> int:
    """Accept the draft's new games, and return how many there were."""
    compared = review_report(draft, deadline_waived=True)
    if not compared.has_news:
        return 0
    if compared.left_out:
        leave_out(draft, compared.left_out)
    days = [game.day or compared.end for game in draft.event.pairings]
    # What is left is new, also where it is a rematch that looks like a game on record.
    draft.start, draft.end, draft.keep_repeats = min(days), max(days), True
    draft.reading = event_to_json(draft.event)
    draft.save()
    review = review_report(draft, deadline_waived=True)
    record_change(by, draft, say("Uploaded."))
    accept_reviewed(review, by, waived=True)
    return review.counts.added


def _with_new_games(review: Review) -> Iterator[int]:
    for at, game in enumerate(review.event.pairings):
        if at not in review.left_out:
            yield from (game.white, game.black)


def _warnings(review: Review) -> Iterator[Finding]:
    yield from (each for each in review.event.findings if each.grade is Grade.WARNING)
    games, today = review.event.pairings, timezone.localdate()
    ahead = [at for at, game in enumerate(games) if (game.day or today) > today]
    yield from review.finding(ahead, IN_THE_FUTURE)
    for overlap in review.overlaps:
        yield from review.finding(overlap.contradicted, CONTRADICTED)
        yield from review.finding(overlap.suspected, SUSPECTED)
