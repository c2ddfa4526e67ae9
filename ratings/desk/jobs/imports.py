"""The import page's two jobs: the preview, and storing exactly what it showed."""

import hashlib
from dataclasses import replace
from datetime import date
from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from ratings.base.jobs import job_task, jobs_of
from ratings.base.layouts import read_with_layout
from ratings.base.locks import lock_records
from ratings.base.models import Job, Upload
from ratings.desk.jobs.import_lines import MOST_LINES, flagged_lines, lines_by_kind
from ratings.formats.findings import Finding, Grade
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.lists.finding import list_named
from ratings.lists.in_force import latest_edition
from ratings.lists.models import Edition, RatingList
from ratings.members.erasing.later_files import clear_refused_file, empty_later_file
from ratings.members.importing.apply import differences
from ratings.members.importing.erased_rows import row_from_json, row_to_json
from ratings.members.importing.plan import Plan
from ratings.members.importing.running import (
    ImportChoices,
    MemberFile,
    import_members,
    plan_members,
    read_member_file,
)
from ratings.players.spans import ALWAYS
from ratings.words import Message, Refusal, joined, say


@job_task("members.preview_import")
def preview_import(job: Job, upload: int, **chosen: Any) -> dict[str, Any]:
    try:
        file, choices = _read(upload, recall=True), _choices(**chosen)
    except ColumnsNeeded:
        return {"url": reverse("admin:players_player_import_columns", args=[job.pk])}
    except Refusal:
        clear_refused_file(upload)
        raise
    kept = _kept_without_the_file(upload, file) if file.names_erased else {}
    job.progress(1, 2)
    plan, opening = plan_members(file, choices), _opening_of(choices)
    corrected = None
    if choices.opens and latest_edition(choices.opens):
        # A trial run shows whether the list can take this opening, and what that corrects.
        with transaction.atomic():
            later = _import(file, choices, None)[1][1:]
            transaction.set_rollback(True)
        if later:
            corrected = say(
                "This also corrects later editions: {count}, from {day} on.",
                count=len(later),
                day=later[0],
            ).to_json()
    with_ticks = {id(flag) for update in plan.flagged for flag in (update.flags or {}).values()}
    findings = [finding for finding in plan.findings if id(finding) not in with_ticks]
    findings.sort(key=lambda finding: finding.grade is Grade.NOTE)
    return {
        "url": reverse("admin:players_player_import_preview", args=[job.pk]),
        "file": file.name,
        "from_fide": file.from_fide,
        "rows": len(plan.rows),
        "rated": sum(1 for row in plan.rows if row.rating),
        "counts": plan.counts(),
        "day": str(plan.terms.day) if plan.terms.day > ALWAYS else "",
        "corrects": opening is not None,
        "corrected_later": corrected,
        "lines": lines_by_kind(plan),
        "flagged_count": len(plan.flagged),
        "flagged": flagged_lines(plan),
        "new_clubs": [name or code for code, name in plan.new_clubs.items()],
        "finding_count": len(findings),
        "findings": [finding.message.to_json() for finding in findings[:MOST_LINES]],
        "fingerprint": _fingerprint(plan, opening),
        **kept,
    }


@job_task("members.store_import")
def store_import(
    job: Job, upload: int, fingerprint: str, ticked: list[str] | None = None, **chosen: Any
) -> dict[str, Any]:
    """Store the previewed import, with the flagged changes of the `ticked` ids, or all for None."""
    file = _kept_rows(upload) or _read(upload)
    choices = replace(_choices(**chosen), ticked=None if ticked is None else frozenset(ticked))
    job.progress(1, 3)
    with transaction.atomic():
        opening = _opening_of(choices)
        plan, published = _import(file, choices, job.started_by)
        stored = plan.newcomers or plan.updates or published
        if stored and not _fingerprint(plan, opening).startswith(fingerprint):
            raise Refusal(
                say("Members have changed since the preview, so nothing was stored. Import again.")
            )
    message = plan.summary()
    if choices.opens:
        message = joined(message, _what_was_published(choices.opens, plan.terms.day, published))
    return {"url": reverse("admin:players_player_changelist"), "message": message.to_json()}


def _import(file: MemberFile, choices: ImportChoices, by: User | None) -> tuple[Plan, list[date]]:
    """Import the file. Also return the dates of the editions that this published, in order."""
    if choices.opens is None:
        return import_members(file, choices, by), []
    lock_records()
    editions = Edition.objects.of(choices.opens).current().order_by("rating_date__date")
    before = list(editions.values_list("pk", flat=True))
    plan = import_members(file, choices, by)
    return plan, list(editions.exclude(pk__in=before).values_list("rating_date__date", flat=True))


def _what_was_published(rating_list: RatingList, day: date, published: list[date]) -> Message:
    names = {"list": rating_list, "day": day}
    if not published:
        return say("The opening edition of {list} of {day} already had these ratings.", **names)
    opened = say("Published the opening edition of {list} of {day}.", **names)
    if later := published[1:]:
        also = say(
            "Later editions corrected: {count}, from {day} on.", count=len(later), day=later[0]
        )
        return joined(opened, also)
    return opened


def _read(key: int, recall: bool = False) -> MemberFile:
    upload = Upload.objects.get(pk=key)
    limits = replace(settings.UPLOAD_LIMITS, players=None)
    return read_with_layout(
        upload,
        "members",
        lambda data, layout: read_member_file(BytesIO(data), upload.name, limits, layout),
        limits,
        recall=recall,
    )


def _kept_without_the_file(upload: int, file: MemberFile) -> dict[str, Any]:
    """Empty a file that names an erased person, and return its other rows for the preview."""
    empty_later_file(upload)
    return {
        "kept_rows": list(map(row_to_json, file.rows)),
        "kept_findings": [finding.to_json() for finding in file.findings],
    }


def _kept_rows(upload: int) -> MemberFile | None:
    previews = jobs_of(preview_import).filter(arguments__upload=upload, result__has_key="kept_rows")
    if not (kept := previews.values_list("result", flat=True).first()):
        return None
    rows, findings = map(row_from_json, kept["kept_rows"]), kept["kept_findings"]
    return MemberFile(
        kept["file"], list(rows), list(map(Finding.from_json, findings)), kept["from_fide"]
    )


def _choices(day: str, opens: str, lapse_absent: bool, reason: str) -> ImportChoices:
    return ImportChoices(
        day=date.fromisoformat(day) if day else None,
        opens=list_named(opens) if opens else None,
        lapse_absent=lapse_absent,
        reason=reason,
    )


def _opening_of(choices: ImportChoices) -> int | None:
    """Return the id of the published opening edition that this import would correct."""
    if choices.opens is None:
        return None
    openings = Edition.objects.of(choices.opens).current().filter(is_opening=True)
    return openings.values_list("pk", flat=True).first()


def _fingerprint(plan: Plan, opening: int | None) -> str:
    """Digest all that a preview showed. Release 1.0.0 stored only the first of the two halves."""
    changes = hashlib.sha256(str(plan.terms).encode())
    rest = hashlib.sha256(f"{opening} {plan.new_clubs} {plan.keys}".encode())
    for newcomer in plan.newcomers:
        changes.update(f"{newcomer.row.member_id} {newcomer.spans}\n".encode())
    for update in plan.proposed:
        changes.update(f"{update.known.id} {differences(update)}\n".encode())
    for finding in plan.findings:
        rest.update(f"{finding}\n".encode())
    rest.update(str([update.known.id for update in plan.not_renewed]).encode())
    return changes.hexdigest() + rest.hexdigest()
