"""What the result files that a date has already mean for a new one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from ratings.base.bulk import rows_where
from ratings.history.entrants import Side
from ratings.history.events import PastEvent
from ratings.history.on_record import Persons, Place, reported_rows
from ratings.history.people import People
from ratings.lists.models import PastFile, PastGame
from ratings.reports.comparing.rows import Row
from ratings.tournaments.models import Game, Participant, Tournament

REFINEMENTS: dict[str, Any] = dict.fromkeys(
    ("white_rating", "black_rating", "day_vague", "colours_known")
)
"""The fields in which two files can differ about one and the same game."""


def files_replaced(
    name: str, events: Sequence[PastEvent], stored: Sequence[PastFile], people: People
) -> list[PastFile]:
    """Return the files of which a new one is a new version.

    That is the one of the same name, and any of whose games it has more than half.
    """
    if not stored:
        return []
    persons = Persons(people)
    new = Counter((row.pair, row.day) for event in events for row in persons.rows_in(event))

    def share(file: PastFile) -> float:
        rows = persons.rows_of(Game.objects.all(), "past_ratings__file", [file.pk]).values()
        old = Counter((row.pair, row.day) for row in rows)
        return (old & new).total() / max(old.total(), 1)

    shares = {file: share(file) for file in stored}
    namesakes = [file for file in stored if file.name.casefold() == name.casefold()]
    namesake = max(namesakes, key=shares.__getitem__, default=None)
    return [file for file in stored if file is namesake or shares[file] > 1 / 2]


def in_other_files(
    events: Sequence[PastEvent], files: Sequence[PastFile], people: People
) -> set[Place]:
    """Return the rows that these files have too, in a tournament of the same name."""
    names = {each.event.name for each in events}
    namesakes = [each for each in tournaments_of(files) if each.name in names]
    persons, found = Persons(people), set()
    games = Game.objects.filter(past_ratings__file__in=files)
    held: dict[str, Counter[tuple[object, ...]]] = defaultdict(Counter)
    for tournament in namesakes:
        rows = persons.rows_of(games, "tournament", [tournament.pk])
        held[tournament.name].update(map(_facts, rows.values()))
    for number, event in enumerate(events):
        theirs = held[event.event.name]
        for at, facts in enumerate(map(_facts, persons.rows_in(event)) if theirs else ()):
            if theirs[facts]:
                theirs[facts] -= 1
                found.add((number, at))
    return found


def _facts(row: Row) -> tuple[object, ...]:
    return row.white, row.black, row.white_score, row.black_score, row.day


def tournaments_of(files: Collection[PastFile]) -> list[Tournament]:
    played_in = PastGame.objects.filter(file__in=files).values("game__tournament")
    return list(Tournament.objects.filter(rated_elsewhere=True, pk__in=played_in).order_by("pk"))


class Kept:
    """What stays of the replaced files: tournaments by name, and in them what has not changed.

    So addresses go on working, and staff's changes and players' disputes stay with their games.
    """

    def __init__(
        self, events: Sequence[PastEvent], replaced: Sequence[PastFile], people: People
    ) -> None:
        self.tournaments: dict[int, Tournament] = {}
        self.sides: dict[Place, int] = {}
        """Participants' ids, by the index of the event and of the side."""
        self.games: dict[Place, int] = {}
        self.refined: dict[int, Row] = {}
        """By id, the new row of each kept game that differs only in its `REFINEMENTS`."""
        self._people = people
        by_name = defaultdict(list)
        for tournament in tournaments_of(replaced):
            by_name[tournament.name].append(tournament)
        games = Game.objects.filter(past_ratings__file__in=replaced)
        for number, event in enumerate(events):
            if namesakes := by_name[event.event.name]:
                tournament = min(namesakes, key=lambda each: abs(each.start - event.start))
                namesakes.remove(tournament)
                self.tournaments[number] = tournament
                self._keep_sides(number, event.sides, tournament)
                self._keep_games(number, event, reported_rows(games, "tournament", [tournament.pk]))

    def _keep_sides(self, number: int, sides: Sequence[Side], tournament: Tournament) -> None:
        values = Participant.objects.order_by("-pk").values_list("pk", "player", "name_key")
        stored = defaultdict(list)
        for key, player, name in rows_where(values, "tournament", [tournament.pk]):
            stored[player and self._people.survivor(player)].append((key, name))
        # Staff may have linked a guest since, who is then known by name alone.
        by_name = {name: key for rows in stored.values() for key, name in rows if name}
        taken = set()
        for at, side in enumerate(sides):
            theirs = stored[self._people.survivor(side.player)] if side.player else None
            key = by_name.get(side.name_key) if theirs is None else theirs and theirs.pop()[0]
            if key and key not in taken:
                taken.add(key)
                self.sides[number, at] = key

    def _keep_games(self, number: int, event: PastEvent, stored: dict[int, Row]) -> None:
        keys_of = defaultdict(list)
        for key, row in reversed(stored.items()):
            keys_of[row._replace(**REFINEMENTS)].append(key)
        for at, row in enumerate(event.rows):
            white, black = (self.sides.get((number, side), 0) for side in row[:2])
            new = Row(white, black, *row[2:])
            if keys := keys_of[new._replace(**REFINEMENTS)]:
                key = self.games[number, at] = keys.pop()
                if new != stored[key]:
                    self.refined[key] = new
