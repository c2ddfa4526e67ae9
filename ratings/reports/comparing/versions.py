"""A report as a set of changes to its tournament's games: add, correct and remove."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from typing import Any

from ratings.reports.comparing import staff_changes
from ratings.reports.comparing.extent import seems_a_part
from ratings.reports.comparing.filling_in import with_known_day, with_known_facts
from ratings.reports.comparing.ledger import KnownGame, Ledger, pending_id
from ratings.reports.comparing.pairing import recognise
from ratings.reports.comparing.rows import Row, Rows, rows_of
from ratings.tournaments.models import Report


@dataclass
class Version:
    """What one report says of each game. `at` is the index of one of its pairings."""

    report: Report
    people: list[int]
    """The side of each entrant."""
    end: date
    partial: bool
    known: dict[int, int] = field(default_factory=dict)
    """By `at`, the id of the game, where the record or an earlier report has it."""
    rows: dict[int, Row] = field(default_factory=dict)
    """By `at`, what the game becomes. Empty where the tournament has no games to compare with."""
    as_reported: dict[int, dict[str, Any]] = field(default_factory=dict)
    """By `at`, what the report says instead, where a change by staff stands."""
    removed: list[int] = field(default_factory=list)
    """The ids of the games that it removes."""
    shared: dict[int, int] = field(default_factory=dict)
    """By `at`, the id that it was sent with, where only later reports have that game too."""

    @property
    def touched(self) -> set[int]:
        """The ids of the known games that it gives or removes."""
        return {*self.known.values(), *self.removed}

    def game_id(self, at: int) -> int:
        return self.known.get(at) or self.shared.get(at) or pending_id(self.report, at)

    def game_ids(self, left_out: set[int]) -> list[int | None]:
        """List the ids as `Report.game_ids` stores them."""
        pairings = range(len(self.report.event.pairings))
        return [None if at in left_out else self.game_id(at) for at in pairings]

    def games(self) -> Iterator[tuple[int, int, Row]]:
        """Yield each pairing's index, its game's id, and what that game becomes."""
        plain = enumerate(rows_of(self.report.event, self.people, self.end))
        return ((at, self.game_id(at), row) for at, row in (self.rows.items() or plain))


def compare_version(
    report: Report, people: list[int], ledger: Ledger, start: date, end: date
) -> Version:
    """Work out the report's changes to the games that the ledger expects."""
    version = Version(report, people, end, bool(report.partial), removed=list(report.removals))
    version.shared = {
        at: key
        for at, key in enumerate(report.game_ids or ())
        if key and key not in ledger.expected
    }
    if not ledger.expected:
        return version
    new = dict(enumerate(rows_of(report.event, people, end)))
    if report.partial is None:
        earlier = [game.row for key, game in ledger.expected.items() if key < 0 or not game.dropped]
        version.partial = seems_a_part(new.values(), earlier)
    scope = _scope(report, ledger, version.partial)
    _identify(version, new, ledger, scope)
    moved_out = _split_off_moved_games(version, new, ledger)
    gone = (key for key in moved_out.values() if not ledger.expected[key].dropped)
    version.removed = list(dict.fromkeys([*_removed(version, ledger, scope), *gone]))
    if _keep_erased_sides(version, new, ledger):
        new = dict(enumerate(rows_of(report.event, version.people, end)))
    tables = _table_numbers(version, new, ledger)
    goes_on = len(version.known) < len(new)
    for at, row in new.items():
        version.rows[at] = said = row._replace(table=tables[row.table]) if row.table else row
        if game := ledger.expected.get(version.known.get(at) or moved_out.get(at, 0)):
            said = with_known_facts(with_known_day(said, game, start, end, goes_on), game, ledger)
            version.rows[at] = staff_changes.after_report(said, game)
            if version.rows[at] != said:
                version.as_reported[at] = staff_changes.as_reported(said, version.rows[at]) or {}
    return version


def _scope(report: Report, ledger: Ledger, partial: bool) -> set[int]:
    """Return the ids of the games that the report removes if it lacks them."""
    if report.game_ids is not None:
        return set(report.removals)
    if report.received_at and not partial:
        # Sent under release 1.0.0, which showed its sender the games on record only.
        return {
            key
            for key in ledger.recorded
            if (last := ledger.last_accepted.get(key)) is None
            or (last.accepted_at and last.accepted_at <= report.received_at)
        }
    if not partial:
        return set(ledger.expected)
    corrected = ledger.reports.get(report.corrects_id or 0)
    if corrected is None:
        return set()
    own = {key for key, game in ledger.recorded.items() if game.report == corrected.pk}
    return own | corrected.games_touched


def _identify(version: Version, new: Rows, ledger: Ledger, scope: set[int]) -> None:
    """Fill `version.known`: first from what was stored on sending, then by comparing the games."""
    for at, key in enumerate(version.report.game_ids or ()):
        if key in ledger.expected and _is_still_that_game(version, at, new[at], key, ledger):
            version.known[at] = key
    if version.report.only_adds:
        return
    for in_scope in (True, False):
        taken = set(version.known.values())
        rest = {at: row for at, row in new.items() if at not in version.known}
        games = {
            key: game
            for key, game in ledger.expected.items()
            if key not in taken and (key in scope) == in_scope
        }
        version.known |= recognise(rest, games, ledger.sides.persons, strictly=not in_scope)


def _is_still_that_game(version: Version, at: int, row: Row, key: int, ledger: Ledger) -> bool:
    """Tell whether a pairing still matches its stored game id, as a player may have changed."""
    report, game = version.report, ledger.expected[key]
    if game.dropped and _leaves_its_period(row, game):
        return False
    if not version.partial or report.corrects_id or key == pending_id(report, at):
        return True
    if ledger.is_overtaken(key, report) or row.pair in (game.row.pair, game.reported.pair):
        return True
    return (
        row.round is not None
        and row.round == game.row.round
        and bool({*row.pair} & {*game.row.pair})
    )


def _split_off_moved_games(version: Version, new: Rows, ledger: Ledger) -> dict[int, int]:
    """Take a rated game whose day moves past its list for a removal and a new game.

    A game's period is fixed once it is rated, so only a new game can count for a later list.
    """
    games = ((at, ledger.expected[key]) for at, key in list(version.known.items()))
    start, end = version.report.span()
    return {
        at: version.known.pop(at)
        for at, game in games
        if game.rated_on and _leaves_its_period(with_known_day(new[at], game, start, end), game)
    }


def _leaves_its_period(row: Row, game: KnownGame) -> bool:
    if game.void_reason or game.rated_on is None:
        return False
    if game.rated_on == game.continuous_on:
        return game.row.day <= game.rated_on < row.day
    return game.row.day < game.rated_on <= row.day


def _removed(version: Version, ledger: Ledger, scope: set[int]) -> list[int]:
    kept = set(version.known.values())
    if version.report.game_ids is not None:
        return [key for key in version.report.removals if key not in kept]
    # A game of placings is corrected whole, so the pairs that it no longer has go too.
    tables = {ledger.expected[key].row.table for key in kept if not ledger.expected[key].dropped}
    return [
        key
        for key, game in ledger.present().items()
        if key not in kept and (key in scope or (game.row.table and game.row.table in tables))
    ]


def _keep_erased_sides(version: Version, new: Rows, ledger: Ledger) -> bool:
    """Map an unknown entrant to the erased player in their place, so the name is not stored."""
    persons, erased = ledger.sides.persons, {}
    for at, key in version.known.items():
        for was, now in zip(ledger.expected[key].reported[:2], new[at][:2], strict=True):
            if persons[was].erased and now < 0 and persons[now].player is None:
                erased[now] = was
    version.people = [erased.get(side, side) for side in version.people]
    return bool(erased)


def _table_numbers(version: Version, new: Rows, ledger: Ledger) -> dict[int, int]:
    """Map the file's numbers for games of placings to the tournament's own."""
    numbers: dict[int, int] = {}
    taken = {0}
    for at, key in version.known.items():
        table = ledger.expected[key].row.table
        if table not in taken and new[at].table not in numbers:
            numbers[new[at].table] = table
            taken.add(table)
    free = count(max(game.row.table for game in ledger.expected.values()) + 1)
    for row in new.values():
        if row.table and row.table not in numbers:
            numbers[row.table] = next(free)
    return numbers
