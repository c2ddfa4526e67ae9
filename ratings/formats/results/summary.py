"""What was read from a result file, as plain data for a script."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from ratings.formats.event import Entrant, Event, Pairing
from ratings.formats.findings import Finding, Grade
from ratings.names.folding import fold

EVENT_FIELDS = ("name", "format", "place", "start", "end", "system", "category", "time_control")
PLAYER_FIELDS = (
    *("name", "member_id", "fide_id", "unsure_id", "rating"),
    *("birth_year", "sex", "federation", "title", "club"),
)
POINTS = ("0", "1/2", "1")


def summarise(events: list[Event]) -> dict[str, Any]:
    return {
        "events": [{name: getattr(event, name) for name in EVENT_FIELDS} for event in events],
        "players": [
            {name: getattr(entrant, name) for name in PLAYER_FIELDS} for entrant in people(events)
        ],
        "games": [
            {"event": index, **game} for index, event in enumerate(events) for game in _games(event)
        ],
        "warnings": [str(finding) for finding in findings(events, Grade.WARNING)],
        "notes": [str(finding) for finding in findings(events, Grade.NOTE)],
    }


def people(events: list[Event]) -> list[Entrant]:
    """List the entrants, once each across events. Namesakes within one event stay apart."""
    listed: list[Entrant] = []
    known: set[tuple[int, str]] = set()
    for event in events:
        keys = [_identity(entrant) for entrant in event.entrants]
        listed += [each for each, key in zip(event.entrants, keys, strict=True) if key not in known]
        known.update(keys)
    return listed


def findings(events: list[Event], grade: Grade) -> list[Finding]:
    """List the findings of a grade once each, though all events of a file may share one."""
    graded = (finding for event in events for finding in event.findings if finding.grade is grade)
    return list({str(finding): finding for finding in graded}.values())


def _identity(entrant: Entrant) -> tuple[int, str]:
    ids = enumerate((entrant.member_id, entrant.fide_id, entrant.unsure_id))
    return next((key for key in ids if key[1]), None) or (-1, fold(entrant.name))


def _games(event: Event) -> Iterator[dict[str, Any]]:
    labels = [entrant.label for entrant in event.entrants]
    for table, pairings in groupby(event.pairings, attrgetter("table")):
        if table:
            yield _placings(list(pairings), labels)
            continue
        for game in pairings:
            yield {
                **_occasion(game),
                "white": labels[game.white],
                "black": labels[game.black],
                "result": f"{POINTS[game.white_score]}-{POINTS[game.black_score]}",
                "white_rating": game.white_rating or event.entrants[game.white].rating,
                "black_rating": game.black_rating or event.entrants[game.black].rating,
            }


def _placings(pairings: list[Pairing], labels: list[str]) -> dict[str, Any]:
    places: dict[int, int] = {}
    for pairing in pairings:
        places |= {pairing.white: pairing.white_place, pairing.black: pairing.black_place}
    placings = [{"player": labels[entrant], "place": place} for entrant, place in places.items()]
    return {**_occasion(pairings[0]), "placings": placings}


def _occasion(game: Pairing) -> dict[str, Any]:
    return {"round": game.round, "date": game.day, "played": game.played}
