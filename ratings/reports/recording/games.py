"""Writing an accepted report's games, in bulk.

A `Game` holds what the last report in the order sent says of it. What each accepted report before
that one says is an `EarlierResult`, so that reports can be accepted and withdrawn in any order.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.db.models import Max

from ratings.base.bulk import batches, insert_rows, rows_where, stored_time, update_rows
from ratings.reports.comparing.rows import Row
from ratings.reports.recording.earlier_results import FIELDS, store_earlier_results
from ratings.reports.review import Review
from ratings.tournaments.models import Game, Tournament


def store_games(
    review: Review, tournament: Tournament, sides: dict[int, int], waived: bool
) -> None:
    """Make the report's changes. `sides` has the participant's id for each side that is new."""
    writer = _Writer(review, tournament, sides, waived)
    writer.keep_earlier_results()
    writer.update_known_games()
    _use_stored_ids(review, writer.insert_new_games())


class _Writer:
    def __init__(
        self, review: Review, tournament: Tournament, sides: dict[int, int], waived: bool
    ) -> None:
        self.review, self.report, self.ledger = review, review.report, review.ledger
        self.tournament, self.sides, self.waived = tournament, sides, waived
        self.known = {
            key: at
            for at, key in review.version.known.items()
            if key in self.ledger.recorded and at not in review.left_out
        }
        self.removed = [key for key in review.version.removed if key in self.ledger.recorded]

    def keep_earlier_results(self) -> None:
        """Store each game's old values as an `EarlierResult`, or this report's if overtaken."""
        games = Game.objects.values("pk", "report", *FIELDS)
        for batch in batches([*self.known, *self.removed]):
            results = []
            for game in list(rows_where(games, "pk", batch)):
                key, report = game.pop("pk"), game.pop("report")
                if self._is_overtaken(key):
                    own = self._values(self.known[key]) if key in self.known else {"dropped": True}
                    results.append((key, self.report.pk, game | own))
                elif report is None or report in self.ledger.reports:
                    results.append((key, report, game))
            store_earlier_results(results)

    def update_known_games(self) -> None:
        recorded, report = self.ledger.recorded, self.report
        own = {key: at for key, at in self.known.items() if not self._is_overtaken(key)}
        rows = ((key, self._stored(self.review.version.rows[at])) for key, at in own.items())
        update_rows(Game, Row._fields, ((*row, k) for k, row in rows if row != recorded[k].row))
        placed = {k: at for k, at in own.items() if not report.partial or recorded[k].dropped}
        update_rows(Game, ("sequence",), ((self._sequence(at), k) for k, at in placed.items()))
        revived = {key: at for key, at in own.items() if recorded[key].received_at is None}
        receipts = (
            (stored_time(self.review.received_at(at)), False, k) for k, at in revived.items()
        )
        update_rows(Game, ("received_at", "deadline_waived"), receipts)
        waiver = {"deadline_waived": True} if self.waived else {}
        for batch in batches(own):
            Game.objects.filter(pk__in=batch).update(report=report, dropped=False, **waiver)
        for batch in batches(key for key in self.removed if not self._is_overtaken(key)):
            Game.objects.filter(pk__in=batch).update(report=report, dropped=True)
        for key, at in own.items():
            if recorded[key].as_reported:
                Game.objects.filter(pk=key).update(as_reported=self._values(at)["as_reported"])

    def insert_new_games(self) -> dict[int, int]:
        """Insert the games that are not on record, and return the id that each has now."""
        last = Game.objects.aggregate(last=Max("pk", default=0))["last"]
        pending: list[int] = []
        removed_later: dict[int, dict[str, Any]] = {}
        stored = lru_cache(stored_time)
        usual_receipt = self.report.received_at

        def rows() -> Iterator[tuple[object, ...]]:
            for at, key, row in self.review.version.games():
                if key > 0 or at in self.review.left_out:
                    continue
                pending.append(key)
                report, gone = self.report.pk, self._is_overtaken(key)
                if gone:
                    report = self.ledger.last_accepted[key].pk
                    removed_later[key] = self._values(at, row)
                known = at in self.review.version.known
                received_at = stored(self.review.received_at(at) if known else usual_receipt)
                yield (
                    *self._stored(row),
                    *(self._sequence(at), received_at, self.tournament.pk),
                    *(report, gone, self.waived),
                )

        others = ("sequence", "received_at", "tournament", "report", "dropped", "deadline_waived")
        insert_rows(Game, (*Row._fields, *others), rows())
        added = self.tournament.games.filter(pk__gt=last).order_by("pk")
        ids = dict(zip(pending, added.values_list("pk", flat=True).iterator(), strict=True))
        store_earlier_results((ids[k], self.report.pk, each) for k, each in removed_later.items())
        self._carry_over_staff_changes(ids)
        return ids

    def _carry_over_staff_changes(self, ids: dict[int, int]) -> None:
        """Give new rows what staff decided on the game that they continue."""
        version = self.review.version
        for at in version.as_reported:
            if new := ids.get(version.game_id(at)):
                Game.objects.filter(pk=new).update(as_reported=self._values(at)["as_reported"])
        games = (game for game in self.ledger.recorded.values() if not game.dropped)
        void_tables = {g.row.table: g.void_reason for g in games if g.row.table and g.void_reason}
        for table, reason in void_tables.items():
            self.tournament.games.filter(table=table, void_reason="").update(void_reason=reason)

    def _is_overtaken(self, game_id: int) -> bool:
        return self.ledger.is_overtaken(game_id, self.report)

    def _sequence(self, at: int) -> int:
        return (self.report.first_sequence or 0) + at

    def _stored(self, row: Row) -> Row:
        """Return the row with participants' ids for its sides."""
        sides = self.sides
        return Row(sides.get(row.white, row.white), sides.get(row.black, row.black), *row[2:])

    def _values(self, at: int, row: Row | None = None) -> dict[str, Any]:
        """Return what the report makes of a pairing's game, by field name."""
        said = dict(self.review.version.as_reported.get(at, {}))
        said |= {c: self.sides.get(said[c], said[c]) for c in ("white", "black") if c in said}
        return self._stored(row or self.review.version.rows[at])._asdict() | {
            "as_reported": said or None,
            "dropped": False,
            "sequence": self._sequence(at),
            "deadline_waived": self.waived,
        }


def _use_stored_ids(review: Review, ids: dict[int, int]) -> None:
    """Replace the pending ids of games that are now on record, in every report that has them."""
    own = review.report
    others = (each for each in review.ledger.reports.values() if each.pk != own.pk)
    for report in (own, *(r for r in others if not r.accepted_at or r.turn > own.turn)):
        if report.game_ids is not None and not report.games_touched.isdisjoint(ids):
            report.game_ids = [ids.get(key, key) for key in report.game_ids]
            report.removals = [ids.get(key, key) for key in report.removals]
            report.save(update_fields=["game_ids", "removals"])
