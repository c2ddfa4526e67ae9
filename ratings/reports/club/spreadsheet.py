"""A club's own file of results, which may grow from week to week. Only its new games count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.changes import record_change
from ratings.base.models import Upload
from ratings.formats.event_json import event_to_json
from ratings.formats.findings import Finding, refuse_together
from ratings.lists.models import RatingList
from ratings.lists.publish.continuous import update_list
from ratings.reports.accepting import accept_reviewed
from ratings.reports.club.differing import Differing, compare_with_record
from ratings.reports.club.drafts import drafts_of, leave_out
from ratings.reports.club.joining import first_day_to_join, join_if_never_a_member
from ratings.reports.club.mending import take_the_files_results
from ratings.reports.club.names import Question, ask_about, settle_names
from ratings.reports.club.warnings import warnings_about
from ratings.reports.matching.match import Decision
from ratings.reports.review import Review
from ratings.reports.reviewing import review_report
from ratings.reports.strangers import Attendee, find_attendees
from ratings.tournaments.locking import locked_records
from ratings.words import Message, Refusal, say

CORRECT, KEEP, REMATCH = "correct", "keep", "rematch"
"""The answers about a game that differs from the record."""
MOST_DIFFERING = 90
"""With a question for each player too, the form stays under 1,000 fields."""


@dataclass
class Spreadsheet:
    """What a file would bring, worked out without storing anything."""

    reviews: list[Review]
    """One for each draft. The drafts are not saved."""
    members: list[Attendee]
    strangers: list[Attendee]
    """Both hold only those who have a new game."""
    questions: list[Question]
    differing: list[Differing]
    new_games: int
    known_games: int
    warnings: list[Finding]


class Taken(NamedTuple):
    games: int
    members: int
    corrected: int = 0
    unasked: int = 0
    """Games that turned out to differ from the record once their names were joined."""
    waits: Sequence[Message] = ()
    """Why the list is held, if it is."""


def read_spreadsheet(upload: Upload, rating_list: RatingList) -> Spreadsheet:
    """Read the file and compare it with the records. A file with errors is refused."""
    drafts = drafts_of(upload, rating_list.category)
    attendees = find_attendees(drafts)
    for each in attendees:
        each.take_seats(each.player.key if each.player else Decision.GUEST.value)
    reviews = [review_report(draft, deadline_waived=True) for draft in drafts]
    errors = (each for review in reviews if review.has_news for each in review.errors)
    refuse_together({str(each): each for each in errors}.values())
    compared = compare_with_record(reviews)
    if len(compared.differing) > MOST_DIFFERING:
        cause = say(
            "Games with another result than on record: {count}. Check the file’s columns.",
            count=len(compared.differing),
        )
        raise Refusal(cause)
    # A stranger with only games that are on record was a guest in them, or has been erased since.
    playing, new_games = set(), 0
    for review, left_out in zip(reviews, compared.left_out, strict=True):
        new = {at: game for at, game in enumerate(review.event.pairings) if at not in left_out}
        playing |= {(id(review.report), side) for g in new.values() for side in (g.white, g.black)}
        new_games += review.count(new)
    attendees = [e for e in attendees if any((id(draft), at) in playing for draft, at in e.seats)]
    strangers = [each for each in attendees if not each.player]
    return Spreadsheet(
        reviews,
        [each for each in attendees if each.player],
        strangers,
        ask_about(strangers),
        compared.differing,
        new_games,
        sum(draft.game_count for draft in drafts) - new_games - len(compared.differing),
        warnings_about(reviews, compared),
    )


def take_spreadsheet(
    upload: Upload, rating_list: RatingList, answers: Mapping[str, str], by: User | None
) -> Taken | None:
    """Enrol the new names, record the new games, and bring the list up to date: all or nothing.

    `answers` are by each question's key. Return None if this upload has been taken before.
    """
    with locked_records():
        if upload.reports.exists():
            return None
        sheet = read_spreadsheet(upload, rating_list)
        corrections = [each for each in sheet.differing if _answer(each, answers) == CORRECT]
        take_the_files_results(corrections, by)
        drafts, joined = [review.report for review in sheet.reviews], first_day_to_join()
        enrolled = settle_names(sheet.strangers, sheet.questions, answers, drafts, joined, by)
        join_if_never_a_member(
            (each.player.key for each in sheet.members if each.player), joined, by
        )
        games, unasked = _accept_new_games(sheet, answers, by)
        if not (games or corrections or unasked):
            transaction.set_rollback(True)
            return Taken(0, 0)
        return Taken(games, enrolled, len(corrections), unasked, update_list(rating_list, by).waits)


def _answer(differing: Differing, answers: Mapping[str, str]) -> str:
    if (answer := answers.get(differing.key, "")) not in (CORRECT, KEEP, REMATCH):
        raise Refusal(say("Say which result is right."), differing.in_file.line)
    return answer


def _accept_new_games(
    sheet: Spreadsheet, answers: Mapping[str, str], by: User | None
) -> tuple[int, int]:
    """Compare again, now that the names are settled. Return `Taken.games` and `Taken.unasked`."""
    renamed = {id(draft) for each in sheet.strangers for draft, _ in each.seats}
    reviews = [
        review_report(each.report, deadline_waived=True) if id(each.report) in renamed else each
        for each in sheet.reviews
    ]
    compared = compare_with_record(reviews)
    for each in compared.differing:
        if answers.get(each.key) == REMATCH:
            compared.left_out[each.in_file.source] -= each.in_file.rows.keys()
    games = sum(_accept(*each, by) for each in zip(reviews, compared.left_out, strict=True))
    return games, sum(each.key not in answers for each in compared.differing)


def _accept(compared: Review, left_out: set[int], by: User | None) -> int:
    """Accept the draft's other games, and return how many there were."""
    draft = compared.report
    if len(left_out) == len(draft.event.pairings):
        return 0
    if left_out:
        leave_out(draft, left_out)
    days = [game.day or compared.end for game in draft.event.pairings]
    # What is left is new, also where it is a rematch that looks like a game on record.
    draft.start, draft.end, draft.keep_repeats = min(days), max(days), True
    draft.reading = event_to_json(draft.event)
    draft.save()
    review = review_report(draft, deadline_waived=True)
    record_change(by, draft, say("Uploaded."))
    accept_reviewed(review, by, waived=True)
    return review.counts.added
