"""An event as JSON, for keeping with its report. Every later release must read each version."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from datetime import date
from functools import lru_cache
from itertools import repeat
from operator import attrgetter
from typing import Any

from ratings.formats.event import Bye, Entrant, Event, Pairing
from ratings.formats.findings import Finding
from ratings.formats.results.hints import derive_speeds
from ratings.words import Refusal, say

VERSION = 1
TEXTS = ("format", "name", "place", "system", "category", "time_control", "arbiter")


def event_to_json(event: Event) -> dict[str, Any]:
    return {
        "version": VERSION,
        **{name: getattr(event, name) for name in TEXTS},
        "speeds": list(event.speeds),
        "may_be_draughts": event.may_be_draughts,
        "start": _text(event.start),
        "end": _text(event.end),
        "entrants": _columns(Entrant, event.entrants),
        "pairings": _columns(Pairing, event.pairings),
        "byes": _columns(Bye, event.byes),
        "findings": [finding.to_json() for finding in event.findings],
    }


def event_from_json(stored: Mapping[str, Any]) -> Event:
    if stored["version"] > VERSION:
        raise Refusal(say("This report was stored by a later release. Upgrade to read it."))
    event = Event(
        **{name: stored[name] for name in TEXTS},
        speeds=tuple(stored.get("speeds", ())),
        may_be_draughts=stored.get("may_be_draughts", False),
        start=_day(stored["start"]),
        end=_day(stored["end"]),
        entrants=_rows(Entrant, stored["entrants"]),
        pairings=_rows(Pairing, stored["pairings"]),
        byes=_rows(Bye, stored["byes"]),
        findings=[Finding.from_json(finding) for finding in stored["findings"]],
    )
    if "speeds" not in stored:
        derive_speeds(event)
    return event


def _columns(kind: Any, rows: Sequence[object]) -> dict[str, Any]:
    """Return a list for each field, except those that hold their default throughout."""
    columns = {}
    for field in fields(kind):
        values = list(map(attrgetter(field.name), rows))
        if field.default is MISSING or values.count(field.default) < len(values):
            columns[field.name] = list(map(_text, values)) if field.name == "day" else values
    return {"count": len(rows), **columns}


def _rows(kind: Any, stored: Mapping[str, Any]) -> list[Any]:
    columns = {**stored, "day": map(_day, stored["day"])} if "day" in stored else stored
    count = stored["count"]
    return list(
        map(kind, *(columns.get(each.name, repeat(each.default, count)) for each in fields(kind)))
    )


@lru_cache(maxsize=4096)
def _text(day: date | None) -> str | None:
    return day.isoformat() if day else None


@lru_cache(maxsize=4096)
def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
