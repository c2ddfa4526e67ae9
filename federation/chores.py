"""Routine work besides lists and jobs, which `serve`, Celery and `run_due` all do."""

import logging

from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

CHORES: list[str] = [
    "ratings.base.mail.upkeep.prune_mail",
    "ratings.members.erasing.previews.forget_old_previews",
    "ratings.members.erasing.later_files.clear_later_files",
]
"""Functions that decide for themselves whether it is their time, and are safe to run at once."""


def do_chores() -> list[str]:
    """Do each chore, whatever became of the others, and return the names of those that failed."""
    failed = []
    for path in CHORES:
        try:
            import_string(path)()
        except Exception:
            logger.exception("%s failed, and will be tried again", path)
            failed.append(path.rpartition(".")[2])
    return failed
