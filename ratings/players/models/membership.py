from datetime import date
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from ratings.players.models.player import Player


class Club(models.Model):
    code = models.SlugField(_("club number"), max_length=64, unique=True)
    name = models.CharField(_("name"), max_length=200, blank=True)
    place = models.CharField(_("town"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        ordering = ["name", "code"]
        indexes = [models.Index(fields=["name", "code"], name="clubs_in_order")]

    def __str__(self) -> str:
        return self.name or self.code


class MembershipQuerySet(models.QuerySet["Membership"]):
    def begun_by(self, day: date) -> Self:
        return self.filter(Q(start=None) | Q(start__lte=day))

    def not_ended_before(self, day: date) -> Self:
        return self.filter(Q(end=None) | Q(end__gte=day))

    def on(self, day: date) -> Self:
        return self.begun_by(day).not_ended_before(day)


class Membership(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="memberships", verbose_name=_("player")
    )
    club = models.ForeignKey(
        Club,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="memberships",
        verbose_name=_("club"),
    )
    start = models.DateField(
        _("first day"), null=True, blank=True, help_text=_("Empty: since before the records.")
    )
    end = models.DateField(
        _("last day"), null=True, blank=True, help_text=_("Empty: still a member.")
    )

    objects = MembershipQuerySet.as_manager()

    class Meta:
        verbose_name = _("membership")
        verbose_name_plural = _("memberships")
        constraints = [
            models.CheckConstraint(
                condition=Q(start__lte=F("end")),
                name="membership_ends_after_start",
                violation_error_message=_("The last day is before the first."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.start or '…'} – {self.end or '…'}"
