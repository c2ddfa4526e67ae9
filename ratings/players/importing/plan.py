"""What an import would do. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from ratings.formats.findings import Finding, Grade
from ratings.formats.member import MemberRow
from ratings.players.importing.clubs import ClubFinder
from ratings.players.importing.known import DETAILS, Known, KnownPlayer
from ratings.players.importing.memberships import Terms, first_spans, spans_after
from ratings.players.importing.suspicions import known_under_another_id, suspicions
from ratings.players.spans import Spans, lapsed
from ratings.words import Message, say

OUTSIDE_COLUMNS = {
    "fide": "fide_rating",
    "fide_rapid": "fide_rapid_rating",
    "fide_blitz": "fide_blitz_rating",
    "national": "national_rating",
}


class Kind(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    TRANSFERRED = "transferred"
    LAPSED = "lapsed"
    RETURNED = "returned"


@dataclass(slots=True)
class Newcomer:
    row: MemberRow
    spans: Spans


@dataclass(slots=True)
class Update:
    known: KnownPlayer
    before: Spans
    after: Spans
    details: dict[str, Any] = field(default_factory=dict)
    """The new values."""
    ratings: dict[str, tuple[int | None, int]] = field(default_factory=dict)
    """Old and new, by source."""

    def kinds(self, terms: Terms) -> list[Kind]:
        move = self._move(terms)
        others = self.details or self.ratings or (not move and self.before != self.after)
        return [*filter(None, [move]), *([Kind.CHANGED] if others else [])]

    def _move(self, terms: Terms) -> Kind | None:
        if self.before == self.after:
            return None
        if not self.before or self.before[-1].end <= terms.day < self.after[-1].end:
            return Kind.RETURNED
        old, new = self.before[-1], self.after[-1]
        if new.end < old.end:
            return Kind.LAPSED
        return Kind.TRANSFERRED if new.club != old.club else None


@dataclass
class Plan:
    terms: Terms
    newcomers: list[Newcomer] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    new_clubs: dict[str, str] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    rows: list[MemberRow] = field(default_factory=list)
    """Those that are used."""
    keys: list[int | None] = field(default_factory=list)
    """The player of each, or None for a newcomer."""

    def counts(self) -> dict[str, int]:
        counted = Counter(kind for update in self.updates for kind in update.kinds(self.terms))
        counted[Kind.ADDED] = len(self.newcomers)
        return {kind.value: counted[kind] for kind in Kind}

    def summary(self) -> Message:
        return say(
            "{added} added, {changed} changed, {transferred} transferred, {lapsed} lapsed, "
            "{returned} returned.",
            **self.counts(),
        )

    def flag(self, row: MemberRow, cause: Message, grade: Grade = Grade.WARNING) -> None:
        about = say("{name} ({id}): {cause}", name=row.name, id=row.member_id, cause=cause)
        self.findings.append(Finding(grade, about, row.line))


def outside_ratings(row: MemberRow) -> Iterator[tuple[str, int]]:
    for source, column in OUTSIDE_COLUMNS.items():
        if rating := getattr(row, column):
            yield source, rating


def plan_import(rows: Sequence[MemberRow], terms: Terms) -> Plan:
    return _Planner(rows, terms).plan


class _Planner:
    def __init__(self, rows: Sequence[MemberRow], terms: Terms) -> None:
        self.terms, self.clubs = terms, ClubFinder()
        self.plan = Plan(terms, new_clubs=self.clubs.new)
        self.known = Known(rows, terms.day, everyone=terms.lapse_absent)
        self.present = {row.member_id for row in rows}
        self.listed = terms.lapse_absent or terms.opening or any(row.member_until for row in rows)
        for row in rows:
            self._take(self._without_taken_fide_id(row))
        for row, cause in known_under_another_id(new.row for new in self.plan.newcomers):
            self.plan.flag(row, cause)
        if terms.lapse_absent:
            self._lapse_absent()

    def _take(self, row: MemberRow) -> None:
        known = self.known.players.get(row.member_id)
        if known is None:
            club = self.clubs.code_of(row.club, None) if row.club else None
            self.plan.newcomers.append(Newcomer(row, first_spans(row, club, self.terms)))
        elif known.erased:
            cause = say("Player {id} was erased, so the row was left out.", id=row.member_id)
            self.plan.findings.append(Finding(Grade.WARNING, cause, row.line))
            return
        elif known.merged_into_id:
            self._take_for_survivor(row, self.known.survivors[known.merged_into_id])
            return
        else:
            self._update(row, known)
        self.plan.rows.append(row)
        self.plan.keys.append(known.id if known else None)

    def _take_for_survivor(self, row: MemberRow, survivor: KnownPlayer) -> None:
        other = survivor.member_id
        if other in self.present:
            self.plan.flag(row, say("Merged into {id}, so the row was left out.", id=other))
            return
        self.present.add(other)
        self.plan.flag(row, say("Merged into {id}, who gets this row.", id=other), Grade.NOTE)
        self._take(replace(row, member_id=other, name=survivor.name))

    def _without_taken_fide_id(self, row: MemberRow) -> MemberRow:
        holder = self.known.fide_holders.get(row.fide_id or "")
        if holder is None or (
            (known := self.known.players.get(row.member_id)) and known.merged_into_id
        ):
            return row
        cause = say(
            "The FIDE id {fide_id} belongs to player {id}, so it was left out. "
            "Check whether the two are one person.",
            fide_id=row.fide_id,
            id=holder,
        )
        self.plan.flag(row, cause)
        return replace(row, fide_id=None)

    def _update(self, row: MemberRow, known: KnownPlayer) -> None:
        before = self.known.spans.get(known.id, ())
        details = {
            name: new
            for name in DETAILS
            if (new := getattr(row, name)) and new != getattr(known, name)
        }
        ratings = {
            source: (old, new)
            for source, new in outside_ratings(row)
            if (old := self.known.ratings.get((known.id, source))) != new
        }
        after = self._spans_after(before, row)
        if details or ratings or after != before:
            self.plan.updates.append(Update(known, before, after, details, ratings))
            for suspicion in suspicions(known, details):
                self.plan.flag(row, suspicion)

    def _spans_after(self, before: Spans, row: MemberRow) -> Spans:
        if self.terms.details_only:
            return before
        present_club = before[-1].club if before else None
        club = self.clubs.code_of(row.club, present_club) if row.club else None
        if not before:
            return first_spans(row, club, self.terms)
        after = spans_after(before, row, club, self.terms, self.listed)
        if after[-1].end < self.terms.day and not row.member_until and row.affiliated is None:
            cause = say("Stays lapsed. To bring them back, give the day in member_from.")
            self.plan.flag(row, cause, Grade.NOTE)
        return after

    def _lapse_absent(self) -> None:
        for known in self.known.players.values():
            if known.member_id not in self.present:
                before = self.known.spans.get(known.id, ())
                if (after := lapsed(before, self.terms.day)) != before:
                    self.plan.updates.append(Update(known, before, after))
