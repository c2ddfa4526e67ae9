import hashlib

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.words import Refusal, say

NAME_LENGTH = 255


class Upload(models.Model):
    """A file as it was sent. It lives in the database, which all machines and backups share."""

    name = models.CharField(_("file name"), max_length=NAME_LENGTH)
    sha256 = models.CharField(max_length=64, db_index=True)
    sent_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    sent_at = models.DateTimeField(_("sent"), default=timezone.now)
    erased = models.BooleanField(_("erased"), default=False)
    # Last, because SQLite walks through a long value to reach the columns behind it.
    content = models.BinaryField()

    class Meta:
        verbose_name = _("uploaded file")
        verbose_name_plural = _("uploaded files")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def store(cls, name: str, content: bytes, by: User | None = None) -> "Upload":
        return cls.objects.create(
            name=name[-NAME_LENGTH:],
            content=content,
            sha256=hashlib.sha256(content).hexdigest(),
            sent_by=by,
        )

    def read(self) -> bytes:
        if self.erased:
            raise Refusal(say("This file was deleted, because it named someone who was erased."))
        return bytes(self.content)
