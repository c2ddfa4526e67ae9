"""The crosstable of a report as it was read, in the order of the file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ratings.formats.event import Entrant, Event
from ratings.names.sifting import Found, sift
from ratings.reports.matching.match import Match
from ratings.web.crosstable import CrosstableRow, RoundResult, enter_results, round_columns

MOST_IN_A_CELL = 60


@dataclass(eq=False)
class EntrantRow(CrosstableRow):
    entrant: Entrant
    match: Match
    shown_cells: list[list[RoundResult]] = field(default_factory=list)
    estimates: list[tuple[int | None, int | None, int | None]] = field(default_factory=list)
    """For each list: the rating now, the rating after, and the change."""

    @property
    def is_cut(self) -> bool:
        return sum(map(len, self.shown_cells)) < len(self.results)


def label_of(entrant: Entrant) -> str:
    return entrant.name or id_of(entrant)


def id_of(entrant: Entrant) -> str:
    return entrant.member_id or entrant.unsure_id or entrant.fide_id


def search_entrants(event: Event, matches: Sequence[Match], text: str) -> Found[Match]:
    """Search the entrants by their name and id in the file."""

    def name_and_id(match: Match) -> str:
        entrant = event.entrants[match.entrant]
        return f"{entrant.name} {id_of(entrant)}"

    return sift(matches, text, name_and_id)


def report_table(event: Event, matches: Sequence[Match]) -> tuple[list[int], list[EntrantRow]]:
    """Return the round columns, and the rows of these entrants."""
    everyone = {
        at: CrosstableRow(label=label_of(each), number=at + 1)
        for at, each in enumerate(event.entrants)
    }
    rows = {
        each.entrant: EntrantRow(event.entrants[each.entrant], each, **vars(everyone[each.entrant]))
        for each in matches
    }
    byes = [(bye.entrant, bye.round, bye.score) for bye in event.byes]
    enter_results({**everyone, **rows}, event.pairings, byes, only=rows)
    rounds = round_columns([game.round for game in event.pairings] + [bye[1] for bye in byes])
    for row in rows.values():
        row.shown_cells = [cell[:MOST_IN_A_CELL] for cell in row.cells(rounds)]
    return rounds, list(rows.values())
