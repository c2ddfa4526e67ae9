from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.tournaments.models.game import Game


class Dispute(models.Model):
    """A visitor's complaint that a game is wrong."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="disputes", verbose_name=_("game"))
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
