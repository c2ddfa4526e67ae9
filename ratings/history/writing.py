"""Write a file's tournaments, participants, games and byes, in bulk."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from django.db.models import Max, Model
from django.utils import timezone

from ratings.base.bulk import batches, fetch_rows, insert_rows, stored_time, update_rows
from ratings.history.entrants import Side
from ratings.history.events import PastEvent
from ratings.history.on_record import Place
from ratings.history.replacing import REFINEMENTS, Kept
from ratings.reports.comparing.rows import Row
from ratings.tournaments.models import Bye, Category, Game, Participant, Tournament

DETAILS = ("name", "system", "place", "time_control", "arbiter")


def write_events(
    events: Sequence[PastEvent], category: Category, kept: Kept, on_record: Collection[Place]
) -> list[int]:
    """Store every row that is neither kept nor `on_record`, and return the new games' ids."""
    skipped = {*on_record, *kept.games}
    touched = {number for number, _ in skipped}
    places: dict[int, Sequence[int]] = {
        number: [at for at in range(len(event.rows)) if (number, at) not in skipped]
        if number in touched
        else range(len(event.rows))
        for number, event in enumerate(events)
    }
    stored = {n: events[n] for n, rows in places.items() if rows or n in kept.tournaments}
    tournaments = _tournaments(stored, category, kept)
    sides = _participants(stored, tournaments, kept)
    received = stored_time(timezone.now())

    def games() -> Iterator[tuple[Any, ...]]:
        for number, event in stored.items():
            ids, rows, tournament = sides[number], event.rows, tournaments[number]
            for at in places[number]:
                row = rows[at]
                yield (ids[row[0]], ids[row[1]], *row[2:], at, received, tournament)

    added = _insert(Game, (*Row._fields, "sequence", "received_at", "tournament"), games())
    update_rows(Game, ["sequence"], ((at, key) for (_, at), key in kept.games.items()))
    refined = ((*(getattr(row, n) for n in REFINEMENTS), k) for k, row in kept.refined.items())
    update_rows(Game, list(REFINEMENTS), refined)
    for batch in batches(kept.tournaments.values()):
        Bye.objects.filter(participant__tournament__in=batch).delete()
    byes = [
        (sides[number][each.side_of[bye.entrant]], bye.round, bye.score)
        for number, each in stored.items()
        for bye in each.event.byes
    ]
    insert_rows(Bye, ("participant", "round", "score"), byes)
    return added


def _tournaments(events: dict[int, PastEvent], category: Category, kept: Kept) -> dict[int, int]:
    tournaments = {}
    for number, each in events.items():
        tournament = kept.tournaments.get(number) or Tournament(
            category=category, rated_elsewhere=True
        )
        for name in DETAILS:
            setattr(tournament, name, getattr(each.event, name) or getattr(tournament, name))
        tournament.start, tournament.end = each.start, each.end
        tournaments[number] = tournament
    Tournament.objects.bulk_update(kept.tournaments.values(), [*DETAILS, "start", "end"], 100)
    Tournament.objects.bulk_create([each for each in tournaments.values() if each.pk is None])
    return {number: tournament.pk for number, tournament in tournaments.items()}


def _participants(
    events: dict[int, PastEvent], tournaments: dict[int, int], kept: Kept
) -> dict[int, list[int]]:
    """Store the sides that are new, and return each event's participant ids."""
    known = kept.sides
    rows = (
        (*side, tournaments[number])
        for number, event in events.items()
        for at, side in enumerate(event.sides)
        if not known or (number, at) not in known
    )
    added = iter(_insert(Participant, (*Side._fields, "tournament"), rows))
    renewed = ((*events[number].sides[at][1:], key) for (number, at), key in known.items())
    update_rows(Participant, Side._fields[1:], renewed)
    return {
        number: [known.get((number, at)) or next(added) for at in range(len(event.sides))]
        for number, event in events.items()
    }


def _insert(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[int]:
    """Insert the rows, and return their ids. The lock on the records keeps other writers out."""
    table = model._default_manager
    last = table.aggregate(last=Max("pk", default=0))["last"]
    insert_rows(model, fields, rows)
    return [
        key for (key,) in fetch_rows(table.filter(pk__gt=last).order_by("pk").values_list("pk"))
    ]
