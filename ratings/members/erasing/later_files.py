"""Keep a file that arrives during or after an erasure from storing the name again.

The name is known only by its digest, and a file is spared while anyone on record has that name.
"""

from datetime import timedelta
from io import BytesIO
from typing import Any

from django.db import transaction
from django.db.models import Min, Model
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.layouts import stored_layout
from ratings.base.locks import try_lock
from ratings.base.mail import mail_staff
from ratings.base.models import Job, Upload, UploadLayout
from ratings.formats.members.fide import is_fide_list
from ratings.lists.models import ErasedName
from ratings.members.erasing.appearances import empty_entrants, empty_participants
from ratings.members.erasing.file_texts import files_in, texts_of
from ratings.members.erasing.remembered import ErasedNames, recheck_reused_ids
from ratings.members.erasing.uploads import empty_uploads
from ratings.names.mentions import blot
from ratings.players.models import Player
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Report, Tournament
from ratings.words import say

IN_USE = timedelta(days=1)
"""How long a file may be needed between its preview and its confirmation."""
UNREAD = timedelta(days=7)
"""How long a file is spared that waits for its columns to be named, or for its job."""
FILES_AT_A_TIME = 20


def prepare_new_file(instance: Upload, raw: bool = False, **kwargs: Any) -> None:
    """Blot erased names from a new upload's name, and have it searched. Receives `pre_save`."""
    if instance.pk is None and not raw and (erased := ErasedNames()):
        instance.name = blot(instance.name, erased.gone_in(instance.name))
        recheck_reused_ids()


def clear_report_on_change(subject: Model, **kwargs: Any) -> None:
    """Empty the file of a report with an erased entrant. Receives `change_recorded`.

    The entrant is blotted once the report is closed: until then their name tells which of its
    games are on record already, and it may turn out to be a namesake's.
    """
    if isinstance(subject, Report) and subject.upload_id:
        if not (erased := ErasedNames()):
            return
        if Upload.objects.filter(pk=subject.upload_id, erased=False).exists():
            # A file that was there at the erasure was left on purpose.
            erased = ErasedNames(checked_upload__lt=subject.upload_id)
        elif subject.accepted_at and subject.tournament:
            _clear_guests_without_games(subject.tournament, erased)
        _clear_report(subject, erased)


def clear_later_files() -> None:
    """Search each file once, when it is a day old, for the names that were erased before it."""
    with try_lock("later-files") as taken:
        last = ErasedName.objects.aggregate(last=Min("checked_upload"))["last"]
        if not taken or last is None:
            return
        later = Upload.objects.filter(pk__gt=last).order_by("pk").values_list("pk", "sent_at")
        for key, sent_at in later[:FILES_AT_A_TIME]:
            if abs(timezone.now() - sent_at) < IN_USE:  # A wrong clock may have dated it ahead.
                return
            erased = ErasedNames(checked_upload__lt=key)
            is_named = _names_any(key, erased)
            if is_named and sent_at > timezone.now() - UNREAD and _waits_to_be_read(key):
                return
            with locked_records():
                if is_named and (upload := empty_later_file(key)):
                    _tell_staff(upload)
                ErasedName.objects.filter(checked_upload__lt=key).update(checked_upload=key)


def clear_refused_file(key: int) -> None:
    """Search a file at once that is of no further use."""
    if (erased := ErasedNames(checked_upload__lt=key)) and _names_any(key, erased):
        empty_later_file(key)


@transaction.atomic
def empty_later_file(key: int) -> Upload | None:
    """Empty the file and return it, unless it is empty or gone already."""
    if upload := Upload.objects.filter(pk=key, erased=False).defer("content").first():
        empty_uploads([key])
        record_change(None, upload, say("Emptied, because it names someone who was erased."))
    return upload


def _waits_to_be_read(key: int) -> bool:
    jobs = Job.objects.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])
    return (
        UploadLayout.objects.filter(upload=key, layout__isnull=True).exists()
        or jobs.filter(arguments__upload=key).exists()
    )


def _tell_staff(upload: Upload) -> None:
    body = say(
        "The file “{name}” of {day} was emptied, because it names someone who was erased. "
        "What was read from it stays on record.",
        name=upload.name,
        day=timezone.localdate(upload.sent_at),
    )
    mail_staff(say("An uploaded file was emptied"), body)


def _clear_report(report: Report, erased: ErasedNames) -> None:
    stored = Report.objects.filter(pk=report.pk).values_list("reading__entrants__name", flat=True)
    rows = [at for at, name in enumerate(stored.first() or ()) if erased.is_gone(name)]
    if rows and report.upload_id:
        empty_later_file(report.upload_id)
    if rows and not report.is_open:
        member_ids = Player.objects.filter(erased=True).values_list("member_id", flat=True)
        empty_entrants(report.pk, rows, set(member_ids))


def _clear_guests_without_games(tournament: Tournament, erased: ErasedNames) -> None:
    """A report stores all its entrants, also those whose games were on record already."""
    guests = tournament.participants.filter(player=None).values_list("pk", "name")
    if named := {key for key, name in guests if name in erased}:
        empty_participants(named.difference(*tournament.games.values_list("white", "black")))


def _names_any(key: int, erased: ErasedNames) -> bool:
    content = bytes(Upload.objects.filter(pk=key).values_list("content", flat=True).first() or b"")
    if not content or is_fide_list(BytesIO(content)):  # Its rows were checked as they were read.
        return False
    encoding = stored_layout(key).encoding
    entrants = Report.objects.filter(upload=key).values_list("reading__entrants__name", flat=True)
    others = {name for names in entrants for name in names or ()}
    return any(
        any(erased.gone_in(text, others))
        for file in files_in(content)
        for text in texts_of(file, encoding if file is content else "")
    )
