"""Shares the work on downloads within one process, so that pages keep threads and processor."""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Condition, Lock, Semaphore
from time import monotonic
from typing import Any, TypeVar

Result = TypeVar("Result")

USUAL_SEATS = 6
"""Few enough for a server of 8 threads. `serve` and the hooks for gunicorn allow more."""
SEAT_WAIT_SECONDS, CROWDED_SECONDS, TURN_WAIT_SECONDS = 3, 10, 60

READING, BUILDING = Semaphore(2), Semaphore(1)
"""Apart, so that a file that is kept does not queue behind those that must be built."""


class TooBusyError(Exception):
    """The reader should ask again later."""


class Seats:
    """Limits how many of the server's threads are taken by readers of downloads."""

    def __init__(self) -> None:
        self.most, self.taken = USUAL_SEATS, 0
        self.on_change: Callable[[int], object] = lambda taken: None
        """Told how many are taken, for a server that can start threads in their place."""
        self._changed, self._crowded_until = Condition(), 0.0

    @contextmanager
    def take(self, promised: bool = False) -> Iterator[None]:
        """Take a seat, or raise `TooBusyError`. One that was `promised` is never refused."""
        with self._changed:
            # Waiting for a seat takes a thread too, so nobody does once it has proved in vain.
            patience = 0 if monotonic() < self._crowded_until else SEAT_WAIT_SECONDS
            if not self._changed.wait_for(lambda: promised or self.taken < self.most, patience):
                self._crowded_until = monotonic() + CROWDED_SECONDS
                raise TooBusyError
            self.taken += 1
        try:
            self._count(0)
            yield
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        with self._changed:
            self.taken += change
            self._changed.notify_all()
            self.on_change(self.taken)


seats = Seats()
_under_way: dict[Hashable, Future[Any]] = {}
_under_way_lock = Lock()


@contextmanager
def turn_at(work: Semaphore) -> Iterator[None]:
    if not work.acquire(timeout=TURN_WAIT_SECONDS):
        raise TooBusyError
    try:
        yield
    finally:
        work.release()


def shared(key: Hashable, work: Callable[[], Result]) -> Result:
    """Do the work, or wait for the outcome of the thread that is doing it under the same key."""
    own: Future[Result] = Future()
    with _under_way_lock:
        outcome = _under_way.setdefault(key, own)
    if outcome is own:
        try:
            own.set_result(work())
        except BaseException as error:
            own.set_exception(error)
        finally:
            del _under_way[key]
    return outcome.result()
