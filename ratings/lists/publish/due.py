"""Publish the lists that are due. It is safe at any time, from any number of processes."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from ratings.base.faults import fault_in_words
from ratings.base.locks import consistent_read, try_lock
from ratings.lists.compute.computing import compute
from ratings.lists.compute.gathering import gather_due
from ratings.lists.compute.history import History
from ratings.lists.compute.live_ranking import refresh_rankings
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.deadlines import deadline_of
from ratings.lists.finding import standard_lists_first
from ratings.lists.holds.clock import recover_from_clock
from ratings.lists.holds.holding import end_hold, hold_behind, hold_for_officer, hold_for_reports
from ratings.lists.holds.lateness import due_from
from ratings.lists.holds.waiting_reports import are_being_accepted, waiting_reports
from ratings.lists.marks import marks_on_draft
from ratings.lists.models import Edition, Hold, RatingList
from ratings.lists.publish.continuous import Update, may_have_news, update_list
from ratings.lists.publish.drafts import prepare_next
from ratings.lists.publish.editions import announcement, locked_list, publish_period, store_draft
from ratings.lists.publish.gate import reasons_to_hold
from ratings.lists.publish.last_run import RunNote, has_notes_to_replace, record_run
from ratings.words import Message, Refusal, say

logger = logging.getLogger(__name__)


def run_continuous() -> list[Message]:
    """Bring the continuous lists up to date, and say what was done or waits."""
    lists = standard_lists_first()
    return [note for each in lists if each.is_continuous for note in _run(each, scheduled=False)]


def follow_changes() -> None:
    """Bring up to date what follows the records: the continuous lists, then the live rankings."""
    run_continuous()
    refresh_rankings()


def run_due(only: str | None = None) -> list[Message]:
    """Catch up on every list, or on the one with that slug, and say what was done or waits."""
    notes = []
    for rating_list in (each for each in standard_lists_first() if only in (None, each.slug)):
        # A continuous list waits its turn: the run under way may have missed the latest result.
        lock = nullcontext(True) if rating_list.is_continuous else try_lock(f"due-{rating_list.pk}")
        with lock as taken:
            if taken:
                notes += _run(rating_list)
    return notes


def _run(rating_list: RatingList, *, scheduled: bool = True) -> list[Message]:
    notes: list[RunNote] = []
    problem = None
    try:
        if scheduled:
            recover_from_clock(rating_list)
        if rating_list.is_continuous:
            notes += _update(rating_list)
        else:
            passed_over: set[int] = set()
            while _publish_next(rating_list, notes, passed_over):
                pass
    except Refusal as refusal:
        problem = refusal.message
    except Exception as error:
        logger.exception("The job failed for %s", rating_list.slug)
        problem = fault_in_words(error)
    if problem:
        failure = say("The job failed for {list}: {why}", list=rating_list, why=problem)
        notes.append(RunNote(failure))
    if scheduled or problem or has_notes_to_replace(rating_list, notes):
        record_run(rating_list, notes, failed=problem is not None, scheduled=scheduled)
    return [note.message for note in notes]


def _update(rating_list: RatingList) -> list[RunNote]:
    day = next_date(rating_list)
    # Looked at without the lock first, which would keep results out on every run.
    update = update_list(rating_list) if may_have_news(rating_list, day) else Update()
    if update.edition:
        return [RunNote(announcement(update.edition))]
    return _waiting(rating_list, day, update.waits)


def _waiting(rating_list: RatingList, day: date, why: Sequence[Message]) -> list[RunNote]:
    return [
        RunNote(say("{list} of {day} waits. {why}", list=rating_list, day=day, why=cause), day)
        for cause in why
    ]


def _publish_next(rating_list: RatingList, notes: list[RunNote], passed_over: set[int]) -> bool:
    """Publish the list's next date if it is due and nothing holds it, and return whether it did.

    `passed_over` collects the reports that this run has published without, which have had their
    time: they do not hold each further date of a backlog again.
    """
    is_held = Hold.objects.filter(rating_list=rating_list).exists()
    if not is_held and next_date(rating_list) > timezone.localdate():
        return False
    standing = _draft_that_stands(rating_list) if is_held else None
    with locked_list(rating_list):
        day, today = next_date(rating_list), timezone.localdate()
        if rating_list.is_continuous:
            return False
        is_due = due_from(rating_list, day) <= today
        if is_held and not is_due:  # Its deadline or its calendar has changed.
            end_hold(rating_list)
            rating_list.dates.filter(current=None).update(held_because=[])
        if day > today:
            return False
        why = _reasons_to_wait(rating_list, day)
        if why and is_due:
            hold_behind(rating_list, day, why)
        if not why and (draft := _drafts(rating_list, day).filter(pk=standing or 0).first()):
            why = _judge(draft, set(passed_over))
        if not why:
            computed = prepare_next(rating_list, day)
            draft = store_draft(rating_list, computed)
            if not (why := _judge(draft, passed_over)):
                notes.append(RunNote(announcement(publish_period(draft, computed, None))))
                return True
    notes += _waiting(rating_list, day, why)
    return False


def _judge(draft: Edition, passed_over: set[int]) -> list[Message]:
    """Hold the draft if need be, and return why."""
    rating_date = draft.rating_date
    reports = waiting_reports(rating_date.rating_list, rating_date.date)
    if causes := reasons_to_hold(draft):
        return hold_for_officer(rating_date, causes, reports)
    ids = {each.report.pk for each in reports}
    why = [] if ids <= passed_over else hold_for_reports(rating_date, reports)
    if not why and are_being_accepted(ids):
        return [say("Reports for it are being accepted.")]
    passed_over |= ids
    return why


def _drafts(rating_list: RatingList, day: date) -> QuerySet[Edition]:
    return Edition.objects.of(rating_list).filter(rating_date__date=day, published_at=None)


def _draft_that_stands(rating_list: RatingList) -> int | None:
    """Return the id of the next date's draft, if computing it again gives the same.

    So a list that is held for weeks keeps no writer waiting, and is not stored at each run.
    """
    with consistent_read():
        day = next_date(rating_list)
        draft = _drafts(rating_list, day).first()
        if draft is None or marks_on_draft(rating_list).exists():
            return None
        computed = compute(gather_due(History(rating_list), day))
    same = (draft.digest, draft.totals) == (computed.digest, computed.totals())
    return draft.pk if same else None


def standard_list_behind(rating_list: RatingList, day: date) -> RatingList | None:
    """Return the standard list, if that date reads an edition of it that is not published yet."""
    standard_list = rating_list.standard_list
    if standard_list is None or not last_published_date(standard_list):
        return None
    return standard_list if next_date(standard_list) <= rating_list.calendar.before(day) else None


def _reasons_to_wait(rating_list: RatingList, day: date) -> list[Message]:
    if day < rating_list.automatic_from:
        return [
            say(
                "The list is automatic from {day}, so an officer publishes earlier dates.",
                day=rating_list.automatic_from,
            )
        ]
    if (deadline := deadline_of(rating_list, day)) and deadline > timezone.now():
        return [say("Its deadline for reports has not passed.")]
    if standard_list := standard_list_behind(rating_list, day):
        return [say("It needs {list} to be published first.", list=standard_list)]
    return []
