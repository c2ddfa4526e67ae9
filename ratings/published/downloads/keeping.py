"""Gets a download's content with one build for all its readers. A job builds the long ones."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import timedelta
from typing import Any

from django.db import OperationalError
from django.utils import timezone, translation

from ratings.base.jobs import UNFINISHED, job_task, jobs_of, start_job
from ratings.base.locks import try_lock, write_without_waiting
from ratings.base.models import Job
from ratings.formats.exports.row import ListRow
from ratings.lists.models import Edition, PastList
from ratings.published.downloads import turns
from ratings.published.downloads.built_files import key_of, memory, privacy_mark, store, stored
from ratings.published.downloads.download import Download
from ratings.published.downloads.list_files import STREAMED, ListFile
from ratings.published.downloads.turns import (
    BUILDING,
    READING,
    TooBusyError,
    seats,
    shared,
    turn_at,
)
from ratings.published.published_list import PublishedList
from ratings.web.caching import public_version
from ratings.words import Message, Refusal, say

logger = logging.getLogger(__name__)

MOST_BUILT_AT_ONCE = 20_000
MOST_JOBS = 3
"""Unfinished at one time, since uploads queue behind them. A selection waits until none is."""
PAUSE_AFTER_FAILURE = timedelta(hours=1)
POLL_SECONDS = 0.1


def content_of(file: Download) -> bytes | None:
    """Return the file's bytes, building it if need be, or None while it is left to a job."""
    with seats.take():
        # With the version, nobody joins work that began before the change that they just made.
        key = file.identity, translation.get_language(), public_version()
        return shared(key, lambda: _content(file))


def pieces_of(file: Download) -> Iterator[str] | Iterator[bytes]:
    """Return the text of a kind that is streamed. That of a long list is written as it is sent."""
    if isinstance(file, ListFile) and file.published.totals["members"] > MOST_BUILT_AT_ONCE:
        with seats.take():  # A refusal must come before the answer begins.
            return _written_in_turns(file, translation.get_language())
    return iter([content_of(file) or b""])


def _written_in_turns(file: Download, language: str | None) -> Iterator[str]:
    with seats.take(promised=True):
        pieces = file.served_text()
        while True:
            with READING, translation.override(language):
                piece = next(pieces, None)
            if piece is None:
                return
            yield piece


def _content(file: Download) -> bytes | None:
    with turn_at(READING):
        if file.kind in STREAMED:
            return "".join(file.served_text()).encode()
        if isinstance(file, ListFile) and file.has_more_rows_than(MOST_BUILT_AT_ONCE):
            return _from_a_job(file)
        memory.keep_only(mark := privacy_mark())
        rows = list(file.rows())
        key = key_of(mark, file.digest(rows))
        if content := memory.get(key) or stored(key):
            return content
    # The rows of every file in the queue would fill the memory, so they are read again.
    del rows
    with turn_at(BUILDING), ExitStack() as stack:
        _wait_for_other_processes(stack)
        mark, rows = privacy_mark(), list(file.rows())
        key = key_of(mark, file.digest(rows))
        return memory.get(key) or stored(key) or _built(file, rows, key)


def _wait_for_other_processes(stack: ExitStack) -> None:
    """Take the lock on building. On a disk with no room for a lock, do without."""
    latest = time.monotonic() + turns.TURN_WAIT_SECONDS
    with suppress(OSError):
        while not stack.enter_context(try_lock("download")):
            stack.close()
            if time.monotonic() > latest:
                raise TooBusyError
            time.sleep(POLL_SECONDS)


def _built(file: Download, rows: list[ListRow], key: str) -> bytes:
    """Build and keep it. Selections are not stored, since there is no end to them."""
    memory.put(key, content := file.build(rows))
    if isinstance(file, ListFile) and not file.choices and not file.names_hidden:
        try:
            with write_without_waiting():
                store(key, content)
        except OperationalError as error:
            logger.info("%s is kept in memory only: %s", file.name, error)
    return content


def _from_a_job(file: ListFile) -> bytes | None:
    arguments = file.arguments | {"language": translation.get_language()}
    last = jobs_of(build_file).filter(arguments=arguments).first()
    if last and not last.finished:
        return None
    if last and last.state == Job.State.REFUSED:
        raise Refusal(Message.from_json(last.problem or {}))
    may_be_stored = last or not file.choices
    if may_be_stored and (content := stored(key_of(privacy_mark(), file.digest(file.rows())))):
        return content
    lately = timezone.now() - PAUSE_AFTER_FAILURE
    if last and last.state == Job.State.FAILED and (last.finished_at or lately) > lately:
        raise TooBusyError  # Each new failure would mail the staff.
    _start_if_there_is_room(file, arguments)
    return None


def _start_if_there_is_room(file: ListFile, arguments: dict[str, Any]) -> None:
    """Start the job, or leave that to the reader's next try."""
    unfinished = jobs_of(build_file).filter(state__in=UNFINISHED)
    with suppress(OperationalError), write_without_waiting():
        has_room = unfinished.count() < (1 if file.choices else MOST_JOBS)
        if has_room and not unfinished.filter(arguments=arguments).exists():
            start_job(build_file, say("Building {file}", file=file.name), None, **arguments)


@job_task("downloads.build_file")
def build_file(
    job: Job,
    kind: str,
    names_hidden: bool,
    language: str,
    edition: int = 0,
    past: tuple[int, str] | None = None,
    query: str = "",
) -> None:
    """Build and store the file of an edition or a past list, unless that has gone since."""
    record: Edition | PastList | None
    if past:
        record = PastList.objects.filter(pk=past[0], digest=past[1]).first()
    else:
        record = Edition.objects.published().get(pk=edition)
    if record is None:
        return
    file = ListFile(PublishedList.of(record), kind, query, names_hidden)
    with translation.override(language):
        key = key_of(privacy_mark(), file.digest(file.rows()))
        if not stored(key):
            store(key, file.build(file.rows()))
