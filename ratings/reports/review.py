"""All that can be said of a report before its games are stored."""

from dataclasses import dataclass, field
from datetime import date

from ratings.formats.event import Event
from ratings.formats.findings import Finding, Grade
from ratings.reports.comparing.copies import Overlap
from ratings.reports.comparing.difference import Difference
from ratings.reports.comparing.versions import Version
from ratings.reports.matching.match import Decision, Match
from ratings.tournaments.models import Report
from ratings.words import Refusal, say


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
    version: Version
    overlaps: list[Overlap] = field(default_factory=list)
    left_out: set[int] = field(default_factory=set)
    """The pairings that are on record under another tournament."""
    difference: Difference | None = None
    """None if the tournament has no games yet."""
    has_news: bool = True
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
    def is_clean(self) -> bool:
        """Whether there is nothing for an officer to look at."""
        return not (self.errors or self.warnings or self.doubts or self.new_players)

    def refuse_errors(self) -> None:
        if errors := self.errors:
            raise Refusal(errors[0].cause, errors[0].line)

    def refuse_warnings(self) -> None:
        if warnings := self.warnings:
            raise Refusal(say("Tick the warnings first. {first}", first=warnings[0].message))

    def refuse_doubts(self) -> None:
        if doubts := self.doubts:
            entrant = self.event.entrants[doubts[0].entrant]
            cause = say(
                "Settle who “{name}” is first. {reason}",
                name=entrant.name or entrant.member_id or entrant.fide_id,
                reason=doubts[0].reason,
            )
            raise Refusal(cause, entrant.line)
