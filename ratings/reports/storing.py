"""Writing an accepted report's participants, games and byes, in bulk."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import count

from django.db.models import Max

from ratings.base.bulk import batches, insert_rows, stored_time, update_rows
from ratings.names import name_key
from ratings.reports.comparing.first_receipt import earlier_receipts
from ratings.reports.comparing.rows import Row, rows_of
from ratings.reports.matching.ids import given_ids
from ratings.reports.review import Review
from ratings.tournaments.models import Bye, Game, Participant, Tournament

SIDE_FIELDS = ("player", "name", "name_key", "rating", "fide_id", "federation")
ID_LENGTH = 32


def store_games(
    review: Review, tournament: Tournament, received_at: datetime, waived: bool
) -> None:
    sides = _store_participants(review, tournament)
    numbering = _Numbering(review, tournament)
    _update_games(review, sides, numbering, waived)
    receipts = earlier_receipts(review.report, review.matches, review.end)
    stored = lru_cache(stored_time)
    skipped = review.left_out | review.version.kept.keys()
    insert_rows(
        Game,
        (*Row._fields, "sequence", "received_at", "tournament", "report", "deadline_waived"),
        (
            (
                *numbering.row(row),
                numbering.first + at,
                stored(receipts.get(at, received_at)),
                tournament.pk,
                review.report.pk,
                waived,
            )
            for at, row in enumerate(rows_of(review.event, sides, review.end))
            if at not in skipped
        ),
    )
    _store_byes(review, tournament, sides)


def _store_participants(review: Review, tournament: Tournament) -> list[int]:
    """The participant's key for each entrant."""
    people = review.version.people
    firsts = [match.entrant for match in review.matches if match.same_as is None]
    new = [at for at in firsts if people[at] < 0 and at not in review.version.erased]
    last = Participant.objects.aggregate(last=Max("pk"))["last"] or 0
    insert_rows(
        Participant,
        (*SIDE_FIELDS, "tournament"),
        ((*_side(review, at), tournament.pk) for at in new),
    )
    known = [at for at in firsts if people[at] > 0]
    update_rows(
        Participant, SIDE_FIELDS[1:], ((*_side(review, at)[1:], people[at]) for at in known)
    )
    # Only a guest gets a player, so that a merge can still be undone.
    guests = [at for at in known if review.version.sides[people[at]].player is None]
    update_rows(Participant, ("player",), ((review.matches[at].key, people[at]) for at in guests))
    added = tournament.participants.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)
    keys = {**dict(zip(new, added.iterator(), strict=True)), **review.version.erased}
    return [side if side > 0 else keys[-1 - side] for side in people]


def _side(review: Review, at: int) -> tuple[object, ...]:
    entrant, match = review.event.entrants[at], review.matches[at]
    fide_id = given_ids(entrant, review.id_kind).fide_id
    key = name_key(entrant.name) if entrant.name else ""
    return match.key, entrant.name, key, entrant.rating, fide_id, entrant.federation[:ID_LENGTH]


class _Numbering:
    """A part's games and tables are numbered on from those that the tournament has."""

    def __init__(self, review: Review, tournament: Tournament) -> None:
        version = review.version
        self.partial = review.report.partial and bool(version.stored)
        self.first = 0
        self._tables = {0: 0}
        if self.partial:
            last = tournament.games.aggregate(sequence=Max("sequence"), table=Max("table"))
            self.first, self._free_tables = last["sequence"] + 1, count(last["table"] + 1)
            for at, key in version.kept.items():
                self._tables[review.event.pairings[at].table] = version.stored[key].row.table

    def row(self, row: Row) -> Row:
        if not self.partial:
            return row
        if row.table not in self._tables:
            self._tables[row.table] = next(self._free_tables)
        return row._replace(table=self._tables[row.table])


def _update_games(review: Review, sides: list[int], numbering: _Numbering, waived: bool) -> None:
    version, report = review.version, review.report
    kept = {at: key for at, key in version.kept.items() if at not in review.left_out}

    def keyed(side: int) -> int:
        return side if side > 0 else sides[-1 - side]

    def changed() -> Iterator[tuple[object, ...]]:
        for at, key in kept.items():
            row = version.rows[at]
            row = numbering.row(row._replace(white=keyed(row.white), black=keyed(row.black)))
            if row != version.stored[key].row:
                yield (*row, key)

    update_rows(Game, Row._fields, changed())
    # A part takes over only what it brings back, so that withdrawing it spares earlier parts.
    own = {at: key for at, key in kept.items() if not report.partial or version.stored[key].dropped}
    update_rows(
        Game,
        ("sequence", "report", "dropped"),
        ((numbering.first + at, report.pk, False, key) for at, key in own.items()),
    )
    update_rows(Game, ("dropped",), ((True, key) for key in version.dropped))
    for batch in batches(kept.values() if waived else ()):
        Game.objects.filter(pk__in=batch).update(deadline_waived=True)
    for at, key in kept.items():
        if version.stored[key].as_reported:
            said = version.as_reported.get(at, {})
            said |= {side: keyed(said[side]) for side in ("white", "black") if side in said}
            Game.objects.filter(pk=key).update(as_reported=said or None)


def _store_byes(review: Review, tournament: Tournament, sides: list[int]) -> None:
    old = Bye.objects.filter(participant__tournament=tournament)
    if review.report.partial:
        rounds = {each.round for each in review.event.pairings} | {
            each.round for each in review.event.byes
        }
        present = set(sides)
        rows = old.exclude(round=None).values_list("pk", "participant", "round")
        for batch in batches([key for key, side, n in rows if side in present and n in rounds]):
            Bye.objects.filter(pk__in=batch).delete()
    elif review.version.sides:
        old.delete()
    insert_rows(
        Bye,
        ("participant", "round", "score"),
        ((sides[bye.entrant], bye.round, bye.score) for bye in review.event.byes),
    )
