from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.tournaments.models.game import Game


class Dispute(models.Model):
    """A visitor's complaint that a game is wrong."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="disputes", verbose_name=_("game"))
    key = models.UUIDField(default=uuid4, unique=True, editable=False)
    """The secret part of the address at which its sender reads the answer."""
    name = models.CharField(_("name"), max_length=200)
    email = models.EmailField(_("e-mail address"))
    language = models.CharField(max_length=8, blank=True)
    text = models.TextField(_("what is wrong"), max_length=2000)
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)
    answer = models.TextField(_("answer"), blank=True)
    answered_at = models.DateTimeField(_("answered"), null=True, blank=True)

    class Meta:
        verbose_name = _("dispute")
        verbose_name_plural = _("disputes")

    def __str__(self) -> str:
        return str(self.game)

    @property
    def private_address(self) -> str:
        return settings.SITE_URL + reverse("dispute_answer", args=[self.key])
