from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.words import Message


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
        indexes = [models.Index(fields=["subject_type", "subject_key"])]

    def __str__(self) -> str:
        return Message.from_json(self.what).text(gettext)
