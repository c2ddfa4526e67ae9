from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.words import Message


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
