"""Import members, and open a list with their ratings, in one transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.locks import lock_records
from ratings.engine.rule_set import RuleSet
from ratings.formats.findings import Finding, Grade
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.members.fide import is_fide_list, read_fide_list
from ratings.formats.members.reading import read_members
from ratings.formats.members.row import MemberRow
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout
from ratings.lists.dates import first_open_day
from ratings.lists.models import Edition, RatingDate, RatingList
from ratings.lists.publish.opening import publish_opening
from ratings.members.importing.apply import apply_plan
from ratings.members.importing.erased_rows import ErasedRows
from ratings.members.importing.fide import rows_of_our_players
from ratings.members.importing.memberships import Terms
from ratings.members.importing.numbering import with_member_ids
from ratings.members.importing.plan import Plan, plan_import
from ratings.offline.member_standings import check_figures, standings_of
from ratings.players.models import Player
from ratings.words import Refusal, say


@dataclass(frozen=True)
class ImportChoices:
    day: date | None = None
    """The opening date, or else the day of undated facts: by default the first open one."""
    opens: RatingList | None = None
    lapse_absent: bool = False
    reason: str = ""
    ticked: frozenset[str] | None = frozenset()
    """The member ids whose flagged changes are stored. None stores them all."""


@dataclass(frozen=True)
class MemberFile:
    name: str
    rows: Sequence[MemberRow]
    findings: Sequence[Finding] = ()
    from_fide: bool = False
    names_erased: bool = False
    """Whether the file names someone who was erased. `rows` and `findings` never do."""


def read_member_file(
    stream: IO[bytes], name: str, limits: Limits = NO_LIMITS, layout: TableLayout = AS_FOUND
) -> MemberFile:
    erased = ErasedRows()
    if is_fide_list(stream):
        ours = rows_of_our_players(erased.without_them(read_fide_list(stream, name)))
        return MemberFile(name, *ours, from_fide=True, names_erased=bool(erased.lines))
    rows, findings = read_members(stream.read(), name, limits, layout, ids_optional=True)
    rows = list(erased.without_them(rows))
    return MemberFile(name, rows, erased.findings(findings), names_erased=bool(erased.lines))


def plan_members(file: MemberFile, choices: ImportChoices) -> Plan:
    if file.from_fide and (choices.opens or choices.lapse_absent):
        raise Refusal(
            say(
                "FIDE's list only brings outside ratings, ids and titles. "
                "To open a list or to lapse members, use your own member list."
            )
        )
    open_day = first_open_day()
    published = RatingDate.objects.exclude(current=None).values_list("date", flat=True)
    terms = Terms(
        day=choices.day or open_day,
        opening=choices.opens is not None,
        lapse_absent=choices.lapse_absent,
        details_only=file.from_fide,
        first_open_day=open_day if Edition.objects.published().exists() else None,
        published_days=tuple(sorted(set(published))),
        today=choices.day or timezone.localdate(),
        day_given=choices.day is not None,
    )
    rows = file.rows
    if not any(row.member_id for row in rows):
        rows = list(with_member_ids(rows))
    plan = plan_import(rows, terms, choices.ticked)
    plan.findings[:0] = file.findings
    if not choices.opens and any(row.rating for row in file.rows):
        unused = say(
            "The rating column was not used. Ratings are only taken from a file that opens a "
            "list: name the list and its opening date."
        )
        plan.findings.insert(0, Finding(Grade.WARNING, unused))
    if choices.opens:
        rules = choices.opens.rules_on(terms.day)
        check_figures(file.rows, rules)
        plan.findings[:0] = _opening_warnings(file.rows, rules)
    return plan


def _opening_warnings(rows: Sequence[MemberRow], rules: RuleSet) -> Iterator[Finding]:
    if not any(row.rating for row in rows):
        cause = say(
            "Nobody in this file has a rating to open the list with. Is a column headed “rating”?"
        )
        yield Finding(Grade.WARNING, cause)
    known = {"", None, *rules.classes.names}
    if odd := next((row for row in rows if row.rating_class not in known), None):
        cause = say(
            "The list has no class “{name}”, but it is kept as written. Leave the column out to "
            "give everyone the class of their rating.",
            name=odd.rating_class,
        )
        yield Finding(Grade.WARNING, cause, odd.line)


@transaction.atomic
def import_members(file: MemberFile, choices: ImportChoices, by: User | None = None) -> Plan:
    lock_records()
    plan = plan_members(file, choices)
    keys = apply_plan(plan, say("Changed by the import of {file}.", file=file.name), by)
    if plan.newcomers or plan.updates or plan.new_clubs:
        what = say("Imported {file}: {summary}", file=file.name, summary=plan.summary())
        record_change(by, Player(), what)
    if choices.opens:
        standings = standings_of(plan.rows)
        publish_opening(choices.opens, plan.terms.day, keys, standings, by, choices.reason)
    return plan
