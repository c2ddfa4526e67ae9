"""The import page's two jobs: the preview, and storing exactly what it showed."""

import hashlib
from dataclasses import replace
from datetime import date
from io import BytesIO
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from ratings.base.models import Job, Upload
from ratings.desk.member_import import (
    ImportChoices,
    MemberFile,
    import_members,
    plan_members,
    read_member_file,
)
from ratings.formats.findings import Grade
from ratings.lists.dates import latest_edition, list_named
from ratings.players.importing.apply import differences
from ratings.players.importing.plan import Kind, Plan, Update
from ratings.players.models import Club
from ratings.players.spans import describe
from ratings.words import Refusal, say

MOST_LINES = 300


def preview_import(job: Job, upload: int, **chosen: Any) -> dict[str, Any]:
    file, choices = _read(upload), _choices(**chosen)
    job.progress(1, 2)
    plan = plan_members(file, choices)
    if choices.opens and latest_edition(choices.opens):
        # Whether a list that has begun can take this opening is best heard before confirming.
        with transaction.atomic():
            import_members(file, choices)
            transaction.set_rollback(True)
    findings = sorted(plan.findings, key=lambda finding: finding.grade is Grade.NOTE)
    return {
        "url": reverse("admin:players_player_import_preview", args=[job.pk]),
        "file": file.name,
        "rows": len(plan.rows),
        "rated": sum(1 for row in plan.rows if row.rating),
        "counts": plan.counts(),
        "lines": _lines(plan),
        "new_clubs": [name or code for code, name in plan.new_clubs.items()],
        "finding_count": len(findings),
        "findings": [finding.message.to_json() for finding in findings[:MOST_LINES]],
        "fingerprint": _fingerprint(plan),
    }


def store_import(job: Job, upload: int, fingerprint: str, **chosen: Any) -> dict[str, Any]:
    file = _read(upload)
    job.progress(1, 3)
    with transaction.atomic():
        plan = import_members(file, _choices(**chosen), job.started_by)
        if (plan.newcomers or plan.updates) and _fingerprint(plan) != fingerprint:
            raise Refusal(
                say("Members have changed since the preview, so nothing was stored. Import again.")
            )
    return {"url": reverse("admin:players_player_changelist"), "message": plan.summary().to_json()}


def _read(key: int) -> MemberFile:
    upload = Upload.objects.get(pk=key)
    if upload.erased:
        raise Refusal(say("This file was deleted, because it named someone who was erased."))
    limits = replace(settings.UPLOAD_LIMITS, players=None)
    return read_member_file(BytesIO(upload.content), upload.name, limits)


def _choices(day: str, opens: str, lapse_absent: bool, reason: str) -> ImportChoices:
    return ImportChoices(
        day=date.fromisoformat(day) if day else None,
        opens=list_named(opens) if opens else None,
        lapse_absent=lapse_absent,
        reason=reason,
    )


def _lines(plan: Plan) -> dict[str, list[dict[str, Any]]]:
    lines: dict[str, list[dict[str, Any]]] = {kind.value: [] for kind in Kind}
    for newcomer in plan.newcomers[:MOST_LINES]:
        row = newcomer.row
        values = {
            "birth_year": (None, row.birth_year),
            "memberships": (None, describe(newcomer.spans)),
        }
        lines[Kind.ADDED].append({"id": row.member_id, "name": row.name, "values": values})
    clubs: dict[Any, str] = dict(Club.objects.values_list("code", "name")) | plan.new_clubs
    for update in plan.updates:
        for kind in update.kinds(plan.terms):
            if len(lines[kind]) < MOST_LINES:
                who = {"id": update.known.member_id, "name": update.known.name}
                transfer = _transfer(update, clubs) if kind is Kind.TRANSFERRED else {}
                lines[kind].append({**who, "values": transfer | differences(update)})
    return lines


def _transfer(update: Update, clubs: dict[Any, str]) -> dict[str, tuple[Any, Any]]:
    old, new = update.before[-1].club, update.after[-1].club
    return {"club": (clubs.get(old) or old, clubs.get(new) or new)}


def _fingerprint(plan: Plan) -> str:
    digest = hashlib.sha256(str(plan.terms).encode())
    for newcomer in plan.newcomers:
        digest.update(f"{newcomer.row.member_id} {newcomer.spans}\n".encode())
    for update in plan.updates:
        digest.update(f"{update.known.id} {differences(update)}\n".encode())
    return digest.hexdigest()
