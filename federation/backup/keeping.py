"""The backups that nobody asks for: one each day, and one before migrating."""

import logging
import os
import shutil
from contextlib import suppress
from datetime import date, timedelta
from errno import ENOSPC
from pathlib import Path

from django.conf import settings
from django.core.mail import send_mail
from django.db import DatabaseError
from django.utils import timezone
from filelock import FileLock, Timeout

from federation.backup.ageing import aged_out
from federation.backup.fingerprint import fingerprint
from federation.backup.saving import write_backup
from federation.backup.schema import has_records
from federation.housekeeping.clock import clock_is_believed
from ratings.base.backups import (
    BackupStatus,
    KeptBackup,
    backup_folder,
    database_name,
    kept_backups,
    writes_daily_backups,
)
from ratings.base.faults import fault_in_words
from ratings.base.mail import mail_staff, sends_mail, write_letter
from ratings.base.mail.queueing import staff_addresses
from ratings.base.models import Mail
from ratings.words import Message, Refusal, say

logger = logging.getLogger(__name__)

REMINDER_DAYS = 7
SPARE_BYTES = 1_000_000
"""A backup leaves this much of the disk, so that the site can still store a report."""


def back_up_daily() -> None:
    """Make sure of today's backup, and then delete those that have aged out."""
    today = timezone.localdate()
    if not (writes_daily_backups() or kept_backups()) or _is_done(today):
        return
    try:
        with _lock(wait=False):
            if not _is_done(today):
                _back_up_and_prune(today)
    except Timeout:
        return
    except Exception as error:
        problem = _problem_of(error)
        if writes_daily_backups():  # Otherwise it was only deleting old ones.
            _report(problem, today)
        raise Refusal(problem) from error


def back_up_before_upgrade() -> Path:
    """Return a backup of the records as they are. An upgrade that keeps failing needs only one."""
    try:
        with _lock(wait=True):
            return _keep(timezone.localdate(), before_upgrade=True).path
    except (OSError, DatabaseError) as error:
        raise Refusal(_problem_of(error)) from error


def _lock(wait: bool) -> FileLock:
    return FileLock(settings.HOME / "backups.lock", blocking=wait, mode=0o600)


def _is_done(today: date) -> bool:
    status = BackupStatus.load()
    is_there = any(backup.name == status.checked for backup in kept_backups())
    return status.checked_on == today and (is_there or not writes_daily_backups())


def _back_up_and_prune(today: date) -> None:
    kept, last_day = kept_backups(), BackupStatus.load().checked_on
    if kept and not has_records():
        # If the database was lost, the empty one must not push out what can restore it.
        return
    checked = _keep(today).name if writes_daily_backups() else ""
    BackupStatus(today, checked, staff_addresses()).save()
    if last_day and clock_is_believed():
        # The clock is believed for one day more than last time, so that a jump costs nothing.
        for backup in aged_out(kept_backups(), min(today, last_day + timedelta(days=1))):
            backup.path.unlink(missing_ok=True)


def _keep(today: date, before_upgrade: bool = False) -> KeptBackup:
    """Write a backup and return it, or return the newest if that is sound and holds the same."""
    folder, unchecked = backup_folder(), f".{database_name()}.unchecked"
    folder.mkdir(mode=0o700, exist_ok=True)
    for left_by_a_kill in folder.glob(f"{unchecked}*"):
        left_by_a_kill.unlink()
    newest = max(kept_backups(), default=None)
    if shutil.disk_usage(folder).free < SPARE_BYTES + (newest.size if newest else 0):
        raise OSError(ENOSPC, os.strerror(ENOSPC))
    written = folder / unchecked
    try:
        write_backup(written, quietly=not before_upgrade)
        if newest and (newest.before_upgrade or not before_upgrade) and _same(written, newest):
            return newest
        backup = KeptBackup(newest.number + 1 if newest else 1, today, before_upgrade)
        written.rename(backup.path)
        return backup
    finally:
        written.unlink(missing_ok=True)


def _same(written: Path, backup: KeptBackup) -> bool:
    try:
        return fingerprint(backup.path) == fingerprint(written)
    except Refusal as damage:
        logger.warning("A new backup follows: %s", damage)
        return False


def _problem_of(error: Exception) -> Message:
    cause = error.__cause__ if isinstance(error, Refusal) else error
    if isinstance(cause, OSError) and cause.strerror:
        return say("Cannot write {path}: {why}.", path=backup_folder(), why=cause.strerror)
    if isinstance(error, Refusal):
        return error.message
    logger.error("The backup failed", exc_info=error)
    return fault_in_words(error)


def _report(problem: Message, today: date) -> None:
    """Leave the problem for the desk, and mail staff: at once, and then once a week."""
    status = BackupStatus.load()
    status.problem = problem
    if not status.told_on or abs((today - status.told_on).days) >= REMINDER_DAYS:
        with suppress(OSError):
            _mail(problem, status)
            status.told_on = today
    with suppress(OSError):
        status.save()


def _mail(problem: Message, status: BackupStatus) -> None:
    subject = say("The daily backup failed")
    body = say("{problem} The site keeps trying. Earlier backups are kept.", problem=problem)
    # The topic stops a repeat if the status cannot be saved.
    topic = f"backup:{status.checked_on}:{timezone.localdate():%G-%V}"
    try:
        if not Mail.objects.filter(topic=topic).exists():
            mail_staff(subject, body, topic=topic)
    except DatabaseError:
        # On a full disk the outbox takes nothing either, and SQLite may not even open.
        with suppress(DatabaseError):
            status.addresses = staff_addresses()
        status.save()
        if sends_mail():
            letter = write_letter("", subject, body)
            send_mail(letter.subject, letter.body, None, status.addresses)
