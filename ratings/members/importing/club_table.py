"""Add and update clubs from a table. A club is never removed."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.changes import record_change
from ratings.base.locks import lock_records
from ratings.formats.clubs_table import ClubRow
from ratings.formats.findings import Finding, Grade, refuse_together
from ratings.members.importing.clubs import free_slug, has_made_up_code
from ratings.names.folding import fold
from ratings.players.models import Club
from ratings.words import Message, Refusal, say

FIELDS = ("code", "name", "place", "region")


class ClubChange(NamedTuple):
    club: Club
    values: dict[str, tuple[str, str]]
    """Old and new, by field."""


@dataclass
class ClubPlan:
    added: list[Club] = field(default_factory=list)
    changed: list[ClubChange] = field(default_factory=list)
    unchanged: int = 0

    @property
    def has_news(self) -> bool:
        return bool(self.added or self.changed)

    def summary(self) -> Message:
        return say(
            "Clubs added: {added}. Changed: {changed}. Unchanged: {unchanged}.",
            added=len(self.added),
            changed=len(self.changed),
            unchanged=self.unchanged,
        )

    def fingerprint(self) -> str:
        added = [[getattr(club, name) for name in FIELDS] for club in self.added]
        changed = [(club.pk, values) for club, values in self.changed]
        return hashlib.sha256(repr((added, changed)).encode()).hexdigest()


def plan_clubs(rows: Sequence[ClubRow]) -> ClubPlan:
    """Work out what the rows would change, or refuse all that are in doubt."""
    register, plan, faults = _Register(rows), ClubPlan(), []
    first_rows: dict[object, ClubRow] = {}
    for row in rows:
        try:
            club = register.find(row)
            first = first_rows.setdefault(
                club or _number(row.code) or (fold(row.name) or row.name,), row
            )
            if first._replace(line=row.line) != row:
                raise Refusal(
                    say(
                        "This club is also on line {other}. Make one row of the two.",
                        other=first.line,
                    )
                )
        except Refusal as refusal:
            faults.append(Finding(Grade.ERROR, refusal.cause, row.line))
            continue
        if first is not row:
            continue
        if club is None:
            code = row.code or register.new_code(row.name)
            plan.added.append(Club(code=code, name=row.name, place=row.place, region=row.region))
        elif values := _differences(club, row):
            plan.changed.append(ClubChange(club, values))
        else:
            plan.unchanged += 1
    refuse_together(faults)
    return plan


@transaction.atomic
def import_clubs(
    rows: Sequence[ClubRow], file: str, by: User | None, seen: str | None = None
) -> ClubPlan:
    """Store all the rows or none. `seen` is the fingerprint of the plan that staff were shown."""
    lock_records()
    plan = plan_clubs(rows)
    if not plan.has_news:
        return plan
    if seen not in (None, plan.fingerprint()):
        raise Refusal(
            say("Clubs have changed since the preview, so nothing was stored. Look again.")
        )
    for club, values in plan.changed:
        Club.objects.filter(pk=club.pk).update(**{name: new for name, (_, new) in values.items()})
        record_change(by, club, say("Changed by the import of {file}.", file=file), values=values)
    Club.objects.bulk_create(plan.added, batch_size=200)
    record_change(by, Club(), say("Imported {file}: {summary}", file=file, summary=plan.summary()))
    return plan


def _differences(club: Club, row: ClubRow) -> dict[str, tuple[str, str]]:
    if _number(club.code) == _number(row.code):
        row = row._replace(code="")
    pairs = {name: (getattr(club, name), getattr(row, name)) for name in FIELDS}
    return {name: (old, new) for name, (old, new) in pairs.items() if new and new != old}


def _number(code: str) -> str:
    """Return a code without what a spreadsheet may change: letter case and leading zeros."""
    return str(int(code)) if code.isdigit() else code.lower()


class _Register:
    """Finds the stored club of a row."""

    def __init__(self, rows: Sequence[ClubRow]) -> None:
        self._by_number: dict[str, list[Club]] = defaultdict(list)
        self._by_name: dict[str, list[Club]] = defaultdict(list)
        self._codes = {row.code.lower() for row in rows}
        for club in Club.objects.order_by("id"):
            self._by_number[_number(club.code)].append(club)
            self._by_name[fold(club.name) or club.name].append(club)
            self._codes.add(club.code.lower())

    def find(self, row: ClubRow) -> Club | None:
        """Go by number, or else by name among the clubs that have no other number."""
        found = self._by_number[_number(row.code)]
        found = [club for club in found if club.code == row.code] or found
        if not found and row.name:
            named = self._by_name[fold(row.name) or row.name]
            found = [club for club in named if not row.code or has_made_up_code(club)]
        if len(found) > 1:
            raise Refusal(
                say(
                    "This can be any of the clubs {codes}. Give one of those as its number.",
                    codes=", ".join(club.code for club in found),
                )
            )
        return found[0] if found else None

    def new_code(self, name: str) -> str:
        self._codes.add(code := free_slug(name, self._codes))
        return code
