"""Routine work besides lists and jobs, which `serve`, Celery and `run_due` all do."""

import logging

from django.utils.module_loading import import_string

from federation.housekeeping.clock import clock_is_believed
from ratings.words import Refusal

logger = logging.getLogger(__name__)

CHORES: list[str] = [
    "federation.housekeeping.clock.note_the_time",
    "ratings.published.downloads.built_files.clear_built_files",
    "ratings.web.rate_limit.forget_old_uses",
    "federation.backup.keeping.back_up_daily",
    "federation.housekeeping.statistics.refresh_statistics",
    "ratings.published.index.columns.index_long_lists",
    "ratings.lists.holds.reminders.remind_staff",
    "ratings.reports.notices.unreported.remind_organisers",
    "ratings.reports.notices.rated.tell_rated",
    "ratings.following.telling.tell_followers",
    "ratings.members.erasing.previews.forget_old_previews",
    "ratings.members.erasing.later_files.clear_later_files",
]
"""Functions that decide for themselves whether it is their time, and are safe to run at once."""
CLEARING: list[str] = [
    "ratings.tournaments.old_drafts.clear_old_drafts",
    "federation.housekeeping.leftovers.clear_draft_editions",
    "federation.housekeeping.leftovers.clear_jobs",
    "federation.housekeeping.leftovers.clear_uploads",
    "federation.housekeeping.leftovers.clear_sessions",
    "ratings.following.follows.clear_lapsed_follows",
    "ratings.base.mail.upkeep.prune_mail",
]
"""Chores that delete things for their age. They come last, so that the backup has those things."""


def do_chores() -> list[str]:
    """Do each chore, whatever became of the others, and return the names of those that failed."""
    failed = []
    for path in CHORES + CLEARING:
        try:
            if path in CHORES or clock_is_believed():
                import_string(path)()
        except Exception as error:
            is_fault = not isinstance(error, Refusal)
            logger.error("%s failed, and will be tried again: %s", path, error, exc_info=is_fault)
            failed.append(path.rpartition(".")[2])
    return failed
