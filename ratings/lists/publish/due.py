"""Publish the lists that are due. It is safe at any time, from any number of processes."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import date

from django.utils import timezone

from ratings.base.locks import try_lock
from ratings.lists.compute.live_ranking import refresh_rankings
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.deadlines import deadline_of
from ratings.lists.finding import standard_lists_first
from ratings.lists.models import RatingList
from ratings.lists.publish.continuous import Update, may_have_news, update_list
from ratings.lists.publish.drafts import prepare_next
from ratings.lists.publish.editions import announcement, locked_list, publish_period, store_draft
from ratings.lists.publish.gate import hold, reasons_to_hold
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
        if rating_list.is_continuous:
            notes += _update(rating_list)
        else:
            while _publish_next(rating_list, notes):
                pass
    except Refusal as refusal:
        problem = refusal.message
    except Exception as error:
        logger.exception("The job failed for %s", rating_list.slug)
        problem = say("It met a fault ({kind}). See the log.", kind=type(error).__name__)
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


def _publish_next(rating_list: RatingList, notes: list[RunNote]) -> bool:
    if next_date(rating_list) > timezone.localdate():
        return False
    with locked_list(rating_list):
        day = next_date(rating_list)
        if day > timezone.localdate() or rating_list.is_continuous:
            return False
        why = _reasons_to_wait(rating_list, day)
        if not why:
            computed = prepare_next(rating_list, day)
            draft = store_draft(rating_list, computed)
            if not (held := reasons_to_hold(draft)):
                notes.append(RunNote(announcement(publish_period(draft, computed, None))))
                return True
            why = hold(draft.rating_date, held)
    notes += _waiting(rating_list, day, why)
    return False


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
    # A held list stays held, or accepting the first of many waiting reports would publish it.
    held = rating_list.dates.filter(date=day).values_list("held_because", flat=True).first()
    return [
        say("It is held for approval. The cause at the time: {why}", why=Message.from_json(cause))
        for cause in held or []
    ]
