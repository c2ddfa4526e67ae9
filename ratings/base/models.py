"""The federation, the log of changes, jobs, uploaded files and mail."""

import hashlib
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from ratings.base.blobs import save_with_bytes
from ratings.base.bulk import fixed_records
from ratings.base.remembering import remembered
from ratings.words import Message, Refusal, say

NAME_LENGTH = 255


class Federation(models.Model):
    """The one federation, or single club, that this installation serves."""

    name = models.CharField(_("name"), max_length=200, blank=True)
    country = models.CharField(
        _("country code"), max_length=3, blank=True, help_text=_("As FIDE writes it, such as BEL.")
    )
    email = models.EmailField(_("contact address"), blank=True)
    is_club = models.BooleanField(
        _("a single club"),
        default=False,
        db_default=False,
        help_text=_("Pages leave out clubs and ids, and results from staff need no review."),
    )
    logo = models.BinaryField(_("logo"), default=b"")
    logo_type = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("federation")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_federation")]

    def __str__(self) -> str:
        return self.name or "Klassement"

    @classmethod
    @remembered
    def load(cls) -> "Federation":
        return next(iter(fixed_records(Federation, _without_logo)), None) or cls(id=1)


def _without_logo() -> models.QuerySet[Federation]:
    return Federation.objects.defer("logo")


class Change(models.Model):
    """One line of the log: who changed what, and when."""

    at = models.DateTimeField(_("when"), default=timezone.now, db_index=True)
    by = models.CharField(_("who"), max_length=150, blank=True)
    subject_type = models.CharField(_("kind of record"), max_length=64)
    subject_key = models.CharField(_("record"), max_length=64, blank=True)
    what = models.JSONField(_("what"))
    details = models.JSONField(_("details"), default=dict, blank=True)

    class Meta:
        verbose_name = _("change")
        verbose_name_plural = _("changes")
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["subject_type", "subject_key"]),
            models.Index(fields=["subject_type", "id"], name="changes_by_kind"),
        ]

    def __str__(self) -> str:
        return Message.from_json(self.what).text(gettext)


class Job(models.Model):
    """Long work that waits in the database, so that a lost broker loses none of it."""

    class State(models.TextChoices):
        WAITING = "waiting", _("waiting")
        RUNNING = "running", _("running")
        DONE = "done", _("done")
        REFUSED = "refused", _("refused")
        FAILED = "failed", _("failed")

    task = models.CharField(max_length=200)
    title = models.JSONField(_("job"))
    arguments = models.JSONField(default=dict)
    state = models.CharField(
        _("state"), max_length=8, choices=State, default=State.WAITING, db_index=True
    )
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(_("started"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(_("progress"), default=0)
    result = models.JSONField(null=True, blank=True)
    problem = models.JSONField(_("problem"), null=True, blank=True)

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")
        ordering = ["-id"]

    def __str__(self) -> str:
        return Message.from_json(self.title).text(gettext)

    @property
    def finished(self) -> bool:
        return self.finished_at is not None

    def progress(self, done: int, total: int) -> None:
        """Store the progress. Pages see it once any surrounding transaction has ended."""
        percent = 100 * done // max(total, 1)
        if percent != self.percent:
            self.percent = percent
            self.save(update_fields=["percent"])


class LastRun(models.Model):
    """When "run what is due" last ran, and how it went."""

    at = models.DateTimeField(_("when"))
    succeeded = models.BooleanField(_("succeeded"))
    notes = models.JSONField(_("notes"), default=list)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_last_run")]

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M}"


class Upload(models.Model):
    """A file as it was sent. It lives in the database, which all machines and backups share."""

    name = models.CharField(_("file name"), max_length=NAME_LENGTH)
    sha256 = models.CharField(max_length=64, db_index=True)
    sent_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    sent_at = models.DateTimeField(_("sent"), default=timezone.now)
    erased = models.BooleanField(_("erased"), default=False)
    # Keep last: SQLite reads through a large value to reach later columns.
    content = models.BinaryField()

    class Meta:
        verbose_name = _("uploaded file")
        verbose_name_plural = _("uploaded files")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def store(cls, name: str, content: bytes, by: User | None = None) -> "Upload":
        digest = hashlib.sha256(content).hexdigest()
        upload = cls(name=name[-NAME_LENGTH:], sha256=digest, sent_by=by)
        save_with_bytes(upload, "content", content)
        return upload

    def read(self) -> bytes:
        if self.erased:
            raise Refusal(say("This file was deleted, because it named someone who was erased."))
        return bytes(self.content)


class UploadLayout(models.Model):
    """How an upload is read. Once set it stays, so that every reader sees the same rows."""

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="+")
    purpose = models.CharField(max_length=20)
    layout = models.JSONField(null=True)
    """A `TableLayout`, or null while the file waits for its columns to be named."""
    remembered = models.BooleanField(default=False)
    """Whether the layout is the sender's answer about an earlier file."""
    in_unicode = models.BooleanField(default=True)
    """If so, or if it is no text, there is no encoding to check."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.purpose} {self.upload_id}"


class RememberedLayout(models.Model):
    """A sender's last answer about tables with these headings. It holds no text of any file."""

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    signature = models.CharField(max_length=64)
    answer = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["sender", "signature"], name="one_layout_a_table")
        ]

    def __str__(self) -> str:
        return self.signature


class Mail(models.Model):
    """A mail to one address. Once it is sent, its text is cleared."""

    class State(models.TextChoices):
        WAITING = "waiting", _("waiting")
        SENT = "sent", pgettext_lazy("mail", "sent")
        FAILED = "failed", _("failed")
        KEPT = "kept", _("not sent")
        """There was no mail server or no address. It goes only if staff say so."""

    key = models.UUIDField(default=uuid4, editable=False)
    to = models.TextField(_("recipient"), blank=True)
    subject = models.TextField(_("subject"))
    topic = models.CharField(max_length=200, blank=True, db_index=True)
    bulk = models.BooleanField(default=False)
    """Part of a mailing, which gives way to other mail."""
    link_for = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    """The account whose password link goes into the body as it is sent."""
    state = models.CharField(_("state"), max_length=8, choices=State, default=State.WAITING)
    queued_at = models.DateTimeField(_("since"), default=timezone.now)
    next_try_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)
    attempts = models.PositiveIntegerField(default=0)
    refused = models.BooleanField(default=False)
    """Whether the problem lies with this mail, and not with the server."""
    problem = models.JSONField(_("problem"), null=True, blank=True)
    headers = models.JSONField(default=dict, blank=True)
    body = models.TextField(blank=True)

    class Meta:
        verbose_name = _("mail")
        verbose_name_plural = _("outbox")
        ordering = ["-id"]
        indexes = [models.Index(fields=["state", "bulk", "attempts", "id"], name="mail_in_turn")]

    def __str__(self) -> str:
        return self.subject
