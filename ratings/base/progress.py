"""A progress line on the terminal, for long commands."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from tqdm import tqdm

SECONDS_BEFORE_IT_SHOWS, SECONDS_BETWEEN = 1, 0.5
_line: ContextVar[Any] = ContextVar("progress line", default=None)


@contextmanager
def progress_line() -> Iterator[None]:
    """Show the time and the rows read or written, on standard error if that is a terminal."""
    layout = "Working… {elapsed}, {n:,} rows"
    with tqdm(bar_format=layout, disable=None, delay=SECONDS_BEFORE_IT_SHOWS, leave=False) as line:
        done, token = threading.Event(), _line.set(line)

        def keep_the_clock_going() -> None:
            while not (line.disable or done.wait(SECONDS_BETWEEN)):
                line.miniters = 0
                line.update(0)

        clock = threading.Thread(target=keep_the_clock_going, daemon=True)
        clock.start()
        try:
            yield
        finally:
            done.set()
            clock.join()
            _line.reset(token)


def count_rows(rows: int) -> None:
    if (line := _line.get()) is not None:
        line.update(rows)


def clear_line() -> None:
    """Clear the progress line, so that other output starts on an empty line."""
    if (line := _line.get()) is not None and not line.disable:
        line.clear()
