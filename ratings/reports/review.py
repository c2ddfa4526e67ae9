"""The result of reviewing a report: its matches, changes and findings."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Protocol

from django.utils import timezone

from ratings.formats.event import Event
from ratings.formats.findings import Finding, Grade
from ratings.reports.comparing.copies import Overlap
from ratings.reports.comparing.difference import Counts, Difference, Edit
from ratings.reports.comparing.ledger import Ledger
from ratings.reports.comparing.versions import Version
from ratings.reports.matching.match import Decision, Match
from ratings.tournaments.models import Report
from ratings.words import Message, Refusal, say

SHOWN_DETAILS = ("state", "name", "start", "end", "category_id", "system", "tournament_id")


@dataclass
class Review:
    report: Report
    matches: list[Match]
    """One for each entrant."""
    id_kind: str
    """What the file's unsure ids are taken for. Empty if it has none."""
    start: date
    end: date
    """The report's dates, widened to hold every game."""
    ledger: Ledger
    version: Version
    earlier: list[Version] = field(default_factory=list)
    """The reports of its tournament that were sent before it, and are not accepted."""
    overlaps: list[Overlap] = field(default_factory=list)
    left_out: set[int] = field(default_factory=set)
    """The pairings that are on record under another tournament."""
    difference: Difference | None = None
    """Its changes to the record as the reports that wait ahead of it will leave it. None if the
    tournament has no games yet."""
    effect: Difference | None = None
    """Its changes to the record as it is, which accepting it now makes."""
    has_news: bool = True
    deadline_waived: bool = False
    """Whether its new games will have no deadline, as in an import."""
    findings: list[Finding] = field(default_factory=list)

    @property
    def event(self) -> Event:
        return self.report.event

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.grade is Grade.ERROR]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.grade is Grade.WARNING]

    @property
    def notes(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.grade is Grade.NOTE]

    @property
    def doubts(self) -> list[Match]:
        return [match for match in self.matches if match.decision is Decision.DOUBT]

    @property
    def new_players(self) -> list[Match]:
        new = (match for match in self.matches if match.decision is Decision.NEW)
        return [match for match in new if match.same_as is None]

    @property
    def linked_guests(self) -> list[Match]:
        """The members whom the tournament has on record as guests."""
        persons, people = self.ledger.sides.persons, self.version.people
        members = (m for m in self.matches if m.key and m.same_as is None and people[m.entrant] > 0)
        return [match for match in members if persons[people[match.entrant]].player is None]

    @property
    def is_clean(self) -> bool:
        """Whether there is nothing for an officer to look at."""
        return not (self.errors or self.warnings or self.doubts or self.new_players)

    @property
    def counts(self) -> Counts:
        return self.difference.counts if self.difference else self._all_added()

    @property
    def effect_counts(self) -> Counts:
        return self.effect.counts if self.effect else self._all_added()

    def count(self, pairings: Iterable[int]) -> int:
        """Count the games that these pairings make: a game of placings counts once."""
        tables = [self.event.pairings[at].table for at in pairings]
        return tables.count(0) + len(set(tables) - {0})

    def finding(
        self, pairings: list[int], template: str, grade: Grade = Grade.WARNING, **values: object
    ) -> Iterator[Finding]:
        """Yield a finding with the `count` of these pairings' games, if there are any."""
        if pairings:
            cause = Message(template, {"count": self.count(pairings), **values})
            yield Finding(grade, cause, self.event.pairings[pairings[0]].line)

    def _all_added(self) -> Counts:
        return Counts(added=self.event.game_count - self.count(self.left_out))

    @property
    def untouched_count(self) -> int:
        """The number of earlier games that this report neither gives nor removes."""
        touched = self.version.touched
        others = ((k, game) for k, game in self.ledger.present().items() if k not in touched)
        return len({(game.row.table, 0 if game.row.table else key) for key, game in others})

    @property
    def may_be_further_games(self) -> bool:
        """Whether a game matched to an earlier one could be a rematch: it has no round or day."""
        games = (self.ledger.expected[key] for key in self.version.known.values())
        return any(
            not game.dropped and (game.row.day_vague or not game.row.round) for game in games
        )

    @property
    def waiting_ahead(self) -> list[Report]:
        """The reports sent before it that are not accepted yet, and share games with it."""
        own = self.version.touched
        ahead = (version.report for version in self.earlier if not version.report.is_returned)
        return [report for report in ahead if not own.isdisjoint(report.games_touched)]

    def edits(self) -> Iterator[Edit]:
        """Yield the report's edit of each game, unless a later report has overtaken it."""
        edits = (
            Edit(key, row, self.event.pairings[at].line)
            for at, key, row in self.version.games()
            if at not in self.left_out
        )
        for edit in (*edits, *(Edit(key, None) for key in self.version.removed)):
            if not self.ledger.is_overtaken(edit.game_id, self.report):
                yield edit

    def received_at(self, at: int) -> datetime:
        """Return when a pairing's game was first received, in this report or an earlier one."""
        game = self.ledger.expected.get(self.version.known.get(at, 0))
        own = self.report.received_at or timezone.now()
        return min(game.received_at, own) if game and game.received_at else own

    @property
    def fingerprint(self) -> str:
        """A hash of what the report's page shows, to detect a change before an action."""
        return fingerprint_of(
            [getattr(self.report, name) for name in SHOWN_DETAILS],
            [(match.decision.value, match.key) for match in self.matches],
            [str(finding) for finding in (*self.errors, *self.warnings)],
            (self.version.partial, self.counts, self.effect_counts),
            [
                change
                for changes in filter(None, (self.difference, self.effect))
                for change in (*changes.corrected, *changes.removed)
            ],
        )

    def refuse_errors(self) -> None:
        if errors := self.errors:
            raise Refusal(errors[0].cause, errors[0].line)

    def refuse_doubts(self) -> None:
        if doubts := self.doubts:
            entrant = self.event.entrants[doubts[0].entrant]
            cause = say(
                "Settle who “{name}” is first. {reason}",
                name=entrant.name or entrant.member_id or entrant.fide_id,
                reason=doubts[0].reason,
            )
            raise Refusal(cause, entrant.line)


def fingerprint_of(*shown: object) -> str:
    """Return a short digest of plain values."""
    return hashlib.sha256(json.dumps(shown, default=str).encode()).hexdigest()[:16]


class Fingerprinted(Protocol):
    @property
    def fingerprint(self) -> str: ...


def refuse_if_changed(shown: Fingerprinted, seen: str | None) -> None:
    """Refuse if the fingerprint is no longer `seen`. None skips the check."""
    if seen is not None and seen != shown.fingerprint:
        raise Refusal(
            say(
                "This report, or what it would change, is no longer as you saw it. "
                "Look at it again."
            )
        )
