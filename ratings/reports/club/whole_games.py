"""A game with all its players, in one shape whether it is in a file or on record."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date

from ratings.base.bulk import rows_where
from ratings.reports.club.evening import evening_reports
from ratings.reports.comparing.people import participants
from ratings.reports.comparing.rows import Row, rows_of
from ratings.reports.review import Review
from ratings.tournaments.models import Game, Report

POINTS = ("0", "½", "1")


@dataclass(eq=False)
class WholeGame:
    rows: dict[int, Row] = field(default_factory=dict)
    """By pairing index or game id. The sides are player ids, and negative for anyone else."""
    names: dict[int, str] = field(default_factory=dict)
    source: int = 0
    """The draft's index, or the tournament's id."""
    line: int | None = None
    is_typed: bool = False
    """Added on the evening's page, which does not ask for colours."""
    is_void: bool = False
    amended: frozenset[str] = frozenset()
    """The fields that staff have changed."""

    @property
    def first(self) -> Row:
        return next(iter(self.rows.values()))

    @property
    def outcome(self) -> dict[int, int]:
        """Each player's place, or in a game of two their half points."""
        found = {}
        for row in self.rows.values():
            found[row.white] = row.white_place if row.table else row.white_score
            found[row.black] = row.black_place if row.table else row.black_score
        return found

    def __str__(self) -> str:
        row, names = self.first, self.names
        if row.table:
            ranked = sorted((place, names[key]) for key, place in self.outcome.items())
            return ", ".join(f"{place}. {name}" for place, name in ranked)
        result = f"{POINTS[row.white_score]}–{POINTS[row.black_score]}{'' if row.played else 'F'}"
        return f"{names[row.white]} – {names[row.black]} {result}"


def games_in(review: Review, source: int) -> Iterator[WholeGame]:
    """Yield the draft's games, except those that may have been played on any of several days."""
    event = review.event
    sides = [match.key or -1 - match.entrant for match in review.matches]
    names = {match.key: match.player.name for match in review.matches if match.key and match.player}
    games: dict[int, WholeGame] = {}
    for at, row in enumerate(rows_of(event, sides, review.end)):
        pairing = event.pairings[at]
        if pairing.day or (event.end and event.start == event.end):
            game = WholeGame(names=names, source=source, line=pairing.line)
            games.setdefault(row.table or -1 - at, game).rows[at] = row
    yield from games.values()


def games_on_record(draft: Report, days: Collection[date]) -> list[WholeGame]:
    """Load the games of those days in the draft's category, void ones too."""
    stored = Game.objects.filter(dropped=False, tournament__category=draft.category_id)
    about = ("pk", "tournament", "report", "void_reason", "tournament__void_reason", "as_reported")
    found = sorted(rows_where(stored.values_list(*about, *Row._fields), "day", days))
    people = participants({side for each in found for side in Row(*each[len(about) :]).pair})
    sides = {key: person.player or -key for key, person in people.items()}
    names = {sides[key]: person.name for key, person in people.items()}
    typed = set(evening_reports().values_list("pk", flat=True))
    games: dict[tuple[int, int], WholeGame] = defaultdict(lambda: WholeGame(names=names))
    for key, tournament, report, void, all_void, as_reported, white, black, *rest in found:
        row = Row(sides[white], sides[black], *rest)
        game = games[tournament, row.table or -key]
        game.rows[key], game.source, game.is_typed = row, tournament, report in typed
        game.is_void |= bool(void or all_void)
        game.amended |= frozenset(as_reported or ())
    return list(games.values())
