"""Prepares a sheet for display, with names in place of ids."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from ratings.engine.codes import STEP_KINDS
from ratings.engine.sheets import Line, Sheet
from ratings.lists.compute.entries import sheet_of
from ratings.lists.models import Adjustment, Edition, Entry, PastEntry
from ratings.players.merged_records import records_of
from ratings.players.models import Player
from ratings.players.privacy import Shown
from ratings.published.histories import HistoryEntry, entry_in, in_force
from ratings.published.past_games import past_lines
from ratings.published.people import shown_opponents
from ratings.published.published_list import PublishedList
from ratings.published.texts import sheet_reason, shown_tournaments
from ratings.tournaments.models import Tournament
from ratings.words import Message, say

FIGURES = ("difference", "expected", "k", "change")
SUM_UNROUNDED = ("glicko.", "uschess.", "icu.")
"""How the codes begin of rules that round a game's figures only to show them."""


class NamedLine(NamedTuple):
    line: Line
    opponent: Shown


class NamedStep(NamedTuple):
    code: str
    message: Message
    tournament: Tournament | None
    reason: str
    """The officer's reason, for an adjustment."""


class SheetSection(NamedTuple):
    """The games of one tournament or, in a board game, the opponents at one table."""

    tournament: Tournament | None
    place: int
    games: list[NamedLine]

    @property
    def ahead(self) -> int:
        """How many at the table have a better place."""
        return sum(game.line.opponent_place < self.place for game in self.games)


class Totals(NamedTuple):
    games: int
    score: int
    expected: Decimal | None
    change: Decimal | None


@dataclass(frozen=True)
class NamedSheet:
    old: int | None
    new: int | None
    scoring: str
    games: list[NamedLine]
    steps: list[NamedStep]
    tournaments: dict[int, Tournament]
    is_past: bool = False
    """The earlier system computed the new rating, so the games have no figures."""
    deviation: int | None = None
    """That of the new rating, in millionths."""

    @property
    def change(self) -> int | None:
        return self.new - self.old if self.new and self.old else None

    def groups(self) -> list[SheetSection]:
        grouped = defaultdict(list)
        for game in self.games:
            grouped[game.line.tournament, game.line.table].append(game)
        return [
            SheetSection(
                self.tournaments.get(tournament),
                games[0].line.place,
                sorted(games, key=lambda game: game.line.opponent_place),
            )
            for (tournament, _table), games in grouped.items()
        ]

    def columns(self) -> set[str]:
        """Return the names of the figures that the rules used for at least one game."""
        lines = [game.line for game in self.games]
        used = {name for name in FIGURES for line in lines if getattr(line, name) is not None}
        if any(line.difference is not None and line.own_rating != self.old for line in lines):
            used.add("own_rating")
        return used

    def totals(self) -> Totals:
        """Add up the games that have a change of their own or, if none has, all that count."""
        counted = [game.line for game in self.games if game.line.counted]
        lines = [line for line in counted if line.change is not None] or counted
        return Totals(
            games=len(lines),
            score=sum(line.score for line in lines),
            expected=_sum([line.expected for line in lines]),
            change=_sum([line.change for line in lines]),
        )

    @property
    def sums_unrounded(self) -> bool:
        return any(step.code.startswith(SUM_UNROUNDED) for step in self.steps)

    @property
    def has_capped(self) -> bool:
        return any(game.line.capped for game in self.games)


def name_sheet(
    sheet: Sheet,
    old: int | None,
    new: int | None,
    deviation: int | None = None,
    *,
    as_written: bool = False,
) -> NamedSheet:
    """Look up the names. `as_written`, for staff, leaves hidden players in titles and reasons."""
    opponents = shown_opponents(line.opponent for line in sheet.lines)
    tournaments = Tournament.objects.in_bulk({line.tournament for line in sheet.lines})
    adjustments = Adjustment.objects.in_bulk({step.adjustment for step in sheet.steps} - {None})
    reasons: dict[int | None, str] = {key: each.reason for key, each in adjustments.items()}
    if not as_written:
        tournaments = {each.pk: each for each in shown_tournaments(tournaments.values())}
        reasons = {key: sheet_reason(reason, tournaments) for key, reason in reasons.items()}
    games = [NamedLine(line, opponents.get(line.opponent, Shown(""))) for line in sheet.lines]
    steps = [
        NamedStep(
            step.code,
            step.message,
            tournaments.get(step.tournament),
            reasons.pop(step.adjustment, ""),
        )
        for step in sheet.steps
    ]
    return NamedSheet(old, new, sheet.scoring, games, steps, tournaments, deviation=deviation)


def sheet_for(
    entry: Entry | PastEntry, player: Player, history: Sequence[HistoryEntry]
) -> NamedSheet:
    """Return the sheet of any entry. The opening list's continues from the last past list."""
    if isinstance(entry, Entry) and not entry.edition.is_opening:
        named = published_sheet(entry)
        return named if player.birth_year else _without_age(named)
    published = PublishedList.of(entry.edition if isinstance(entry, Entry) else entry.past_list)
    before = in_force(history, published.day - timedelta(days=1))
    old = before.rating if before and before.is_past else None
    if entry.rating and entry.change is not None:
        old = entry.rating - entry.change
    lines = past_lines(records_of(player), published.rating_list.pk, published.day)
    if isinstance(entry, Entry):
        sheet = replace(sheet_of(entry), lines=lines)
    else:
        sheet = Sheet(lines, [], published.rating_list.category.scoring)
    is_past = published.is_past or bool(lines or old)
    return replace(name_sheet(sheet, old, entry.rating, entry.deviation), is_past=is_past)


def _without_age(sheet: NamedSheet) -> NamedSheet:
    """Leave out a working that gives the age away: each step goes on from the one before."""
    if not any(step.code in STEP_KINDS and STEP_KINDS[step.code].tells_age for step in sheet.steps):
        return sheet
    why = say("The working is not shown: it rests on a year of birth that is no longer on record.")
    adjustments = [step for step in sheet.steps if step.reason]
    return replace(sheet, steps=[*adjustments, NamedStep("age_withheld", why, None, "")])


def published_sheet(entry: Entry, *, as_written: bool = False) -> NamedSheet:
    old = _rating_before(entry)
    return name_sheet(sheet_of(entry), old, entry.rating, entry.deviation, as_written=as_written)


def _rating_before(entry: Entry) -> int | None:
    if entry.rating is not None:
        return None if entry.change is None else entry.rating - entry.change
    rating_date = entry.edition.rating_date
    # The edition that this one started from, whatever has been corrected since.
    earlier = Edition.objects.of(rating_date.rating_list).published()
    earlier = earlier.filter(rating_date__date__lt=rating_date.date, pk__lt=entry.edition_id)
    previous = earlier.order_by("rating_date__date", "number").last()
    before = entry_in(PublishedList.of(previous), entry.player) if previous else None
    return before.rating if before else None


def _sum(figures: list[Decimal | None]) -> Decimal | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known, Decimal()) if known else None
