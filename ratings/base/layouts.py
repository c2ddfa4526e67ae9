"""Read an upload the way its sender said, and the same way every time."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.base.models import Upload, UploadLayout
from ratings.base.remembered_layouts import ask_again, recall_layout, remember_layout
from ratings.formats.limits import Limits
from ratings.formats.parsing.encodings import encoding_used
from ratings.formats.parsing.table_layout import AS_FOUND, ColumnsNeeded, TableLayout
from ratings.words import Refusal, say

UNANSWERED_KEPT = timedelta(days=7)
AS_REMEMBERED = say("The columns were read as you named them for an earlier file.")

Read = TypeVar("Read")


def stored_layout(upload_id: int) -> TableLayout:
    rows = UploadLayout.objects.filter(upload=upload_id)
    return TableLayout.from_json(rows.values_list("layout", flat=True).first())


def read_with_layout(
    upload: Upload,
    purpose: str,
    read: Callable[[bytes, TableLayout], Read],
    limits: Limits,
    *,
    given: TableLayout = AS_FOUND,
    recall: bool = True,
) -> Read:
    """Return `read(content, layout)`, and store that layout with the upload.

    It is the upload's own, else the `given` one, else the sender's remembered answer. On
    `ColumnsNeeded` the upload is marked as waiting for `answer_columns`.
    """
    data = upload.read()
    stored = UploadLayout.objects.filter(upload=upload.pk, layout__isnull=False).first()
    if stored:
        return read(data, TableLayout.from_json(stored.layout))
    recalled = None
    try:
        if recall and not given:
            recalled = recall_layout(upload.sent_by, data, purpose, limits)
        try:
            found = read(data, recalled or given)
        except Refusal as refusal:
            if recalled:
                raise ask_again(data, purpose, recalled, limits, refusal.message) from refusal
            raise
    except ColumnsNeeded:
        _wait_for_an_answer(upload, purpose)
        raise
    with transaction.atomic():
        if stored := _locked_layout(upload):  # Another request was quicker.
            return read(data, TableLayout.from_json(stored.layout))
        _store(upload, purpose, recalled or given, remembered=bool(recalled))
    return found


def answer_columns(
    upload: Upload, purpose: str, layout: TableLayout, by: User, limits: Limits
) -> Upload:
    """Remember the answer, and return the upload to read with it.

    An upload that has been read keeps its layout, so another answer gets a copy of the file. The
    same answer again gives the same upload.
    """
    data = upload.read()
    with transaction.atomic():
        is_waiting = not _locked_layout(upload) and _is_asked_about(upload)
        if layout.columns:
            remember_layout(by, data, purpose, layout, limits)
        if not is_waiting:
            if answered := upload_read_as(upload, layout, by):
                return answered
            upload = Upload.store(upload.name, data, by)
        _store(upload, purpose, layout, remembered=False)
    return upload


def upload_read_as(upload: Upload, layout: TableLayout, by: User) -> Upload | None:
    """Return this upload, or else the user's newest copy of it, if it has that layout."""
    copies = Upload.objects.filter(sha256=upload.sha256, sent_by=by, pk__gt=upload.pk, erased=False)
    newest = copies.defer("content").order_by("pk").last() or upload
    return newest if layout and stored_layout(newest.pk) == layout else None


def _is_asked_about(upload: Upload) -> bool:
    return UploadLayout.objects.filter(upload=upload.pk, layout__isnull=True).exists()


def _locked_layout(upload: Upload) -> UploadLayout | None:
    if not Upload.objects.select_for_update().filter(pk=upload.pk).values("pk"):
        raise Refusal(say("This file is no longer there. Upload it again."))
    return UploadLayout.objects.filter(upload=upload.pk, layout__isnull=False).first()


def _store(upload: Upload, purpose: str, layout: TableLayout, remembered: bool) -> None:
    in_unicode = encoding_used(upload.read(), layout.encoding) is None
    how = {"layout": layout.to_json(), "remembered": remembered, "in_unicode": in_unicode}
    UploadLayout.objects.update_or_create(upload=upload, defaults={"purpose": purpose, **how})


def _wait_for_an_answer(upload: Upload, purpose: str) -> None:
    """Mark the upload as waiting, and delete the files that have waited too long."""
    waiting = UploadLayout.objects.filter(layout__isnull=True).exclude(upload=upload.pk)
    old = Upload.objects.filter(sent_at__lt=timezone.now() - UNANSWERED_KEPT)
    old.filter(pk__in=waiting.values("upload")).defer("content").delete()
    UploadLayout.objects.get_or_create(upload_id=upload.pk, defaults={"purpose": purpose})
