from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from ratings.base.models import Upload
from ratings.players.models import Player
from ratings.tournaments.models.tournament import Tournament


class Report(models.Model):
    """One event of one upload. Its games enter the records only when it is accepted."""

    class State(models.TextChoices):
        DRAFT = "draft", _("not sent yet")
        WAITING = "waiting", _("waiting for review")
        ACCEPTED = "accepted", _("accepted")
        RETURNED = "returned", _("returned")
        WITHDRAWN = "withdrawn", _("withdrawn")
        REPLACED = "replaced", _("replaced by a later version")

    tournament = models.ForeignKey(
        Tournament,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reports",
        verbose_name=_("tournament"),
    )
    upload = models.ForeignKey(
        Upload,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reports",
        verbose_name=_("original file"),
    )
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reports",
        verbose_name=_("sender"),
    )
    state = models.CharField(
        _("state"), max_length=10, choices=State, default=State.DRAFT, db_index=True
    )
    reading = models.JSONField(default=dict, editable=False)
    received_at = models.DateTimeField(_("received"), null=True, blank=True)
    reviewed_at = models.DateTimeField(_("reviewed"), null=True, blank=True)
    remark = models.TextField(_("officer's remark"), blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return str(self.tournament or self.upload or self.pk)


class Spelling(models.Model):
    """A way of writing a player's name that someone has settled."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="spellings", verbose_name=_("player")
    )
    name_key = models.TextField(_("spelling"), db_index=True)

    class Meta:
        verbose_name = _("remembered spelling")
        verbose_name_plural = _("remembered spellings")
        constraints = [models.UniqueConstraint(fields=["player", "name_key"], name="one_spelling")]

    def __str__(self) -> str:
        return self.name_key
