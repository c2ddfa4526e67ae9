from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Job
from ratings.lists.models import RatingList


class Study(models.Model):
    """What the lab found on one day. It stays as it is when the records change."""

    class Kind(models.TextChoices):
        REPLAY = "replay", _("Replay")
        SEARCH = "search", _("Find better settings")
        HEALTH = "health", _("Health of a list")
        MOVING_IN = "moving_in", _("Moving in")
        FIT = "fit", _("Starting from nothing")

    kind = models.CharField(_("study"), max_length=16, choices=Kind)
    rating_list = models.ForeignKey(
        RatingList, models.CASCADE, related_name="+", verbose_name=_("rating list")
    )
    subject = models.JSONField(_("subject"), editable=False)
    """A stored message that describes this study."""
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("who"),
    )
    made_at = models.DateTimeField(_("when"), default=timezone.now)
    sections = models.JSONField(editable=False)
    details = models.JSONField(editable=False)
    appendix = models.BinaryField()
    """A zip of the whole tables, and of arrays."""

    class Meta:
        verbose_name = _("study")
        verbose_name_plural = _("studies")
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.rating_list}"
