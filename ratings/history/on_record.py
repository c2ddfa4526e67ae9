"""Find the games of a past file that are on record already, so that they are not doubled."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from datetime import date

from django.db.models import Q

from ratings.base.bulk import rows_where
from ratings.history.events import PastEvent
from ratings.history.people import People
from ratings.lists.models import PastFile, PastGame
from ratings.lists.periods import in_history
from ratings.reports.comparing.rows import Pairs, Row, Rows, rounds_fit, same_colours, same_result
from ratings.tournaments.models import Game, Participant, Tournament
from ratings.tournaments.models.game import GameQuerySet

Place = tuple[int, int]
"""The index of an event in its file, and of a row in that event."""


class Persons:
    """Numbers people alike in a file and on record: members from 1, and guests below 0."""

    def __init__(self, people: People) -> None:
        self._people = people
        self._guests: dict[Hashable, int] = {}

    def number(self, player: int | None, name_key: str) -> int:
        if player:
            return self._people.survivor(player)
        return self._guests.setdefault(name_key or object(), -1 - len(self._guests))

    def rows_in(self, event: PastEvent) -> list[Row]:
        numbers = [self.number(side.player, side.name_key) for side in event.sides]
        return [Row(numbers[row.white], numbers[row.black], *row[2:]) for row in event.rows]

    def rows_of(self, games: GameQuerySet, field: str, values: Collection[int]) -> dict[int, Row]:
        """Load the games that have one of these values, as they were reported, by id."""
        found = reported_rows(games, field, values)
        sides = Participant.objects.values_list("pk", "player", "name_key")
        wanted = {side for row in found.values() for side in row.pair}
        numbers = {key: self.number(*rest) for key, *rest in rows_where(sides, "pk", wanted)}
        return {k: Row(numbers[r.white], numbers[r.black], *r[2:]) for k, r in found.items()}


def reported_rows(games: GameQuerySet, field: str, values: Collection[int]) -> dict[int, Row]:
    columns = games.order_by("pk").values_list("pk", "as_reported", *Row._fields)
    return {
        key: Row(*rest)._replace(**as_reported) if as_reported else Row(*rest)
        for key, as_reported, *rest in rows_where(columns, field, values)
    }


class OnRecord:
    """The games that reports brought, and those in the history of the category's other lists.

    This list's own history is no part of it: what the earlier system rated twice stays twice.
    """

    def __init__(self, people: People) -> None:
        self._people, self._list = people, people.rating_list
        files = PastFile.objects.exclude(past_list__rating_list=self._list)
        elsewhere = PastGame.objects.filter(file__in=files).values("game__tournament")
        tournaments = Tournament.objects.filter(
            Q(rated_elsewhere=False) | Q(pk__in=elsewhere),
            category=self._list.category_id,
            start__lte=people.opened,
        )
        self._spans = {
            pk: (start, end) for pk, start, end in tournaments.values_list("pk", "start", "end")
        }

    def find(
        self, events: Sequence[PastEvent], settled: Collection[Place]
    ) -> tuple[dict[Place, int], int]:
        """Return the id on record of each row but the `settled`, and how many results differ."""
        first, last = min(each.start for each in events), max(each.end for each in events)
        near = {key: span for key, span in self._spans.items() if _overlap(span, (first, last))}
        if not near:
            return {}, 0
        games = Game.objects.filter(~in_history(self._list), dropped=False)
        persons = Persons(self._people)
        old = persons.rows_of(games, "tournament", near)
        tournaments = dict(rows_where(games.values_list("pk", "tournament"), "tournament", near))
        keys_of = defaultdict(list)
        for key, row in old.items():
            for person in row.pair:
                keys_of[person].append(key)
        found, differing = {}, 0
        for number, event in enumerate(events):
            rows = enumerate(persons.rows_in(event))
            new = {at: row for at, row in rows if (number, at) not in settled}
            theirs = {key for row in new.values() for each in row.pair for key in keys_of[each]}
            meanwhile = {
                key: old[key]
                for key in sorted(theirs)
                if key in old and _overlap(near[tournaments[key]], (event.start, event.end))
            }
            for at, key in _paired(new, meanwhile).items():
                found[number, at] = key
                differing += not same_result(new[at], old.pop(key))
        return found, differing


def _overlap(one: tuple[date, date], other: tuple[date, date]) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def _paired(new: Rows, old: Rows) -> dict[int, int]:
    """Pair rows of the same people, day and result, and then those that agree a little less."""

    def vaguely(one: Row, other: Row) -> bool:
        vague = one.day_vague or other.day_vague
        return vague and rounds_fit(one, other) and same_result(one, other)

    def against_a_guest(one: Row, other: Row) -> bool:
        # Old systems often keep no guest's name.
        return one.pair[0] < 0 and other.pair[0] < 0 < other.pair[1] and same_result(one, other)

    def same_board(one: Row, other: Row) -> bool:
        return not one.table and same_colours(one, other) and rounds_fit(one, other)

    pairs = Pairs(new, old)
    pairs.by(lambda row: (row.pair, row.day, row.round), same_result)
    pairs.by(lambda row: (row.pair, row.day), same_result)
    pairs.by(lambda row: row.pair, vaguely)
    pairs.by(lambda row: (row.pair[1], row.day), against_a_guest)
    pairs.undo(pairs.in_broken_tables())
    pairs.by(lambda row: (row.pair, row.day), same_board)
    return pairs.found
