"""Work out what an import would change, without writing anything."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace

from anyascii import anyascii

from ratings.formats.findings import Finding, Grade
from ratings.formats.members.row import MemberRow
from ratings.members.importing.clubs import ClubFinder
from ratings.members.importing.known import DETAILS, KnownPlayer, StoredMembers
from ratings.members.importing.memberships import Terms, first_spans, spans_after
from ratings.members.importing.suspicions import known_under_another_id, suspicions
from ratings.members.importing.updates import Kind, Update
from ratings.players.memberships import BACKDATED
from ratings.players.spans import Spans, differ_on_any, lapsed
from ratings.words import Message, joined, say

OUTSIDE_COLUMNS = {
    "fide": "fide_rating",
    "fide_rapid": "fide_rapid_rating",
    "fide_blitz": "fide_blitz_rating",
    "national": "national_rating",
}


@dataclass(slots=True)
class Newcomer:
    row: MemberRow
    spans: Spans


@dataclass
class Plan:
    terms: Terms
    newcomers: list[Newcomer] = field(default_factory=list)
    proposed: list[Update] = field(default_factory=list)
    """All that the file would change of known players, flagged or not."""
    updates: list[Update] = field(default_factory=list)
    """The same without the flagged changes that were not ticked. This is what is stored."""
    unticked: int = 0
    not_renewed: list[Update] = field(default_factory=list)
    """Absent members whose season ran out by itself, so that nothing is stored for them."""
    new_clubs: dict[str, str] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    rows: list[MemberRow] = field(default_factory=list)
    """The file's rows, without those that are left out."""
    keys: list[int | None] = field(default_factory=list)
    """The player id of each row, or None for a newcomer."""
    merged_rows: dict[int, MemberRow] = field(default_factory=dict)
    """The rows that went to the survivor of a merge, by the id of the merged record."""

    @property
    def flagged(self) -> list[Update]:
        """Return the parts of the proposed updates that need a tick."""
        return [update.split()[1] for update in self.proposed if update.flags]

    def counts(self) -> dict[str, int]:
        counted = Counter(kind for update in self.updates for kind in update.kinds(self.terms))
        counted[Kind.ADDED] = len(self.newcomers)
        counted[Kind.LAPSED] += len(self.not_renewed)
        return {kind.value: counted[kind] for kind in Kind}

    def summary(self) -> Message:
        counts = self.counts()
        if counts[Kind.RENEWED]:
            summary = say(
                "{added} added, {changed} changed, {transferred} transferred, {lapsed} lapsed, "
                "{returned} returned, {renewed} renewed.",
                **counts,
            )
        else:
            summary = say(
                "{added} added, {changed} changed, {transferred} transferred, {lapsed} lapsed, "
                "{returned} returned.",
                **counts,
            )
        if not self.unticked:
            return summary
        left = say("Players whose flagged changes were left out: {count}.", count=self.unticked)
        return joined(summary, left)

    def flag(self, row: MemberRow, cause: Message, grade: Grade = Grade.WARNING) -> Finding:
        about = say("{name} ({id}): {cause}", name=row.name, id=row.member_id, cause=cause)
        self.findings.append(Finding(grade, about, row.line))
        return self.findings[-1]


def outside_ratings(row: MemberRow) -> Iterator[tuple[str, int]]:
    for source, column in OUTSIDE_COLUMNS.items():
        if rating := getattr(row, column):
            yield source, rating


def plan_import(rows: Sequence[MemberRow], terms: Terms, ticked: Container[str] | None) -> Plan:
    """Plan the import, with the flagged changes of the `ticked` member ids, or of all for None."""
    plan = _Planner(rows, terms).plan
    for update in plan.proposed:
        if not update.flags or ticked is None or update.known.member_id in ticked:
            plan.updates.append(update)
            continue
        plan.unticked += 1
        if (rest := update.split()[0]).changes_anything:
            plan.updates.append(rest)
    if plan.unticked:
        _keep_fide_ids_unique(plan)
    return plan


def _keep_fide_ids_unique(plan: Plan) -> None:
    """Drop a new FIDE id whose present holder keeps it, as their own change was not ticked."""
    takers = {u.details["fide_id"]: u for u in plan.updates if "fide_id" in u.details}
    changing = {update.known.id for update in takers.values()}
    kept = [u.known.fide_id for u in _losing_fide_id(plan) if u.known.id not in changing]
    stripped = {}
    for fide_id in kept:
        if taker := takers.pop(fide_id, None):
            details = {name: new for name, new in taker.details.items() if name != "fide_id"}
            stripped[taker.known.id] = replace(taker, details=details)
            kept.append(taker.known.fide_id)
    updates = (stripped.get(update.known.id, update) for update in plan.updates)
    plan.updates = [update for update in updates if update.changes_anything]
    taken = set(kept)
    for newcomer in plan.newcomers:
        if newcomer.row.fide_id in taken:
            newcomer.row = replace(newcomer.row, fide_id=None)


def _losing_fide_id(plan: Plan) -> Iterator[Update]:
    return (update for update in plan.proposed if update.flags and "fide_id" in update.flags)


class _Planner:
    def __init__(self, rows: Sequence[MemberRow], terms: Terms) -> None:
        self.terms, self.clubs = terms, ClubFinder()
        self.plan = Plan(terms, new_clubs=self.clubs.new)
        self.known = StoredMembers(rows, terms.day, everyone=terms.lapse_absent)
        self.present = {row.member_id for row in rows}
        self.listed = terms.lapse_absent or terms.opening or any(row.member_until for row in rows)
        for row in rows:
            self._take(self._without_taken_fide_id(row))
        for row, cause in known_under_another_id(new.row for new in self.plan.newcomers):
            self.plan.flag(row, cause)
        self._note_passed_on_fide_ids()
        if terms.lapse_absent:
            self._lapse_absent()

    def _take(self, row: MemberRow) -> None:
        known = self.known.players.get(row.member_id)
        if known is None:
            club = self.clubs.code_of(row.club, None) if row.club else None
            spans = first_spans(row, club, self.terms)
            self.plan.newcomers.append(Newcomer(row, spans))
            if not self.terms.opening:
                self._warn_if_backdated(row, (), spans)
        elif known.erased:
            cause = say("Player {id} was erased, so the row was left out.", id=row.member_id)
            self.plan.findings.append(Finding(Grade.WARNING, cause, row.line))
            return
        elif known.merged_into_id:
            self._take_for_survivor(row, known.id, self.known.survivors[known.merged_into_id])
            return
        else:
            self._update(row, known)
        self.plan.rows.append(row)
        self.plan.keys.append(known.id if known else None)

    def _take_for_survivor(self, row: MemberRow, record_id: int, survivor: KnownPlayer) -> None:
        other = survivor.member_id
        if other in self.present:
            self.plan.flag(row, say("Merged into {id}, so the row was left out.", id=other))
            return
        self.present.add(other)
        if not self.terms.details_only:
            self.plan.merged_rows[record_id] = row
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
        # Lists for pairing programs are in ASCII, and must not cost a name its accents.
        if "name" in details and row.name == anyascii(known.name):
            del details["name"]
        ratings = {
            source: (old, new)
            for source, new in outside_ratings(row)
            if (old := self.known.ratings.get((known.id, source))) != new
        }
        after = self._spans_after(before, row)
        if details or ratings or after != before:
            flags = {
                name: self.plan.flag(row, cause)
                for name, cause in suspicions(known, details).items()
            }
            self.plan.proposed.append(Update(known, before, after, details, ratings, flags or None))
            self._warn_if_backdated(row, before, after)

    def _warn_if_backdated(self, who: MemberRow, before: Spans, after: Spans) -> None:
        if differ_on_any(self.terms.published_days, before, after):
            self.plan.flag(who, BACKDATED)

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

    def _note_passed_on_fide_ids(self) -> None:
        holders = {u.known.fide_id: u.known.member_id for u in _losing_fide_id(self.plan)}
        for row in self.plan.rows if holders else ():
            if holder := holders.get(row.fide_id or ""):
                cause = say(
                    "Gets the FIDE id {fide_id} only if the flagged change of player {id} is "
                    "stored.",
                    fide_id=row.fide_id,
                    id=holder,
                )
                self.plan.flag(row, cause)

    def _lapse_absent(self) -> None:
        season_ends = {u.before[-1].end for u in self.plan.proposed if u.continues_membership}
        for known in self.known.players.values():
            before = self.known.spans.get(known.id, ())
            if known.member_id in self.present or known.merged_into_id or not before:
                continue
            if (after := lapsed(before, self.terms.day)) != before:
                self.plan.proposed.append(Update(known, before, after))
                self._warn_if_backdated(MemberRow(known.member_id, known.name), before, after)
            elif before[-1].end in season_ends and not known.erased:
                self.plan.not_renewed.append(Update(known, before, before))
