"""Store a study's document, and read back its tables and arrays."""

import io
import json
import zipfile
from dataclasses import fields, is_dataclass
from datetime import date
from typing import Any

import numpy as np

from ratings.base.models import Job
from ratings.engine.arithmetic import Numbers
from ratings.lab.document import Document, StudyTable
from ratings.lab.models import Study
from ratings.lists.models import RatingList
from ratings.words import Message


def store_study(
    job: Job, kind: Study.Kind, rating_list: RatingList, subject: Message, document: Document
) -> Study:
    """Store the study. A job that runs again replaces its own."""
    appendix = io.BytesIO()
    with zipfile.ZipFile(appendix, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, table in document.tables().items():
            whole = {"columns": table.columns, "rows": table.rows}
            archive.writestr(f"{name}.json", _dumps(whole))
        for name, array in document.arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array)
    values = {
        "kind": kind,
        "rating_list": rating_list,
        "subject": subject.to_json(),
        "made_by": job.started_by,
        "sections": as_stored(document.sections),
        "details": as_stored(document.details),
        "appendix": appendix.getvalue(),
    }
    return Study.objects.update_or_create(job=job, defaults=values)[0]


def whole_table(study: Study, name: str) -> dict[str, Any]:
    """Return a table's `columns` and all its `rows`. Raise KeyError if there is none."""
    with zipfile.ZipFile(io.BytesIO(study.appendix)) as archive:
        return json.loads(archive.read(f"{name}.json"))


def arrays_of(study: Study) -> dict[str, Numbers]:
    with zipfile.ZipFile(io.BytesIO(study.appendix)) as archive:
        return {
            name.removesuffix(".npy"): np.load(archive.open(name))
            for name in archive.namelist()
            if name.endswith(".npy")
        }


def as_stored(part: object) -> Any:
    """Convert part of a document to JSON values, cutting each table to the rows shown."""
    return json.loads(_dumps(part))


def _dumps(value: object) -> str:
    return json.dumps(value, default=_as_json, allow_nan=False)


def _as_json(value: Any) -> Any:
    if isinstance(value, Message):
        return value.to_json()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, np.generic):
        return value.item()
    if not is_dataclass(value):
        raise TypeError(f"A study cannot hold a {type(value).__name__}")
    parts = {part.name: getattr(value, part.name) for part in fields(value)}
    if isinstance(value, StudyTable):
        return parts | {"rows": value.rows[: value.shown], "length": len(value.rows)}
    return parts
