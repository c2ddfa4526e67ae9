"""Fits the site to gunicorn's threads. Name it with `--config python:federation.gunicorn_hooks`."""

from typing import Any

THREADS_FOR_PAGES = 8


def post_worker_init(worker: Any) -> None:
    """Let readers of downloads wait in all threads but those that pages need."""
    from ratings.published.downloads.turns import USUAL_SEATS, seats

    seats.most = max(USUAL_SEATS, worker.cfg.threads - THREADS_FOR_PAGES)
