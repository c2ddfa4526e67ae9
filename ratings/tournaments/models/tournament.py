from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from ratings.base.named import NamedInEachLanguage
from ratings.players.models import Club
from ratings.tournaments.models.organiser import Organiser


class Category(NamedInEachLanguage):
    """A kind of play that is rated apart."""

    class Scoring(models.TextChoices):
        CHESS = "chess", _("1, ½ or 0")
        DRAUGHTS = "draughts", _("2, 1 or 0")
        PLACINGS = "placings", _("places")

    slug = models.SlugField(_("short name"), primary_key=True)
    scoring = models.CharField(_("scoring"), max_length=8, choices=Scoring, default=Scoring.CHESS)

    class Meta:
        verbose_name = _("category")
        verbose_name_plural = _("categories")
        ordering = ["slug"]


class Tournament(models.Model):
    class System(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("round robin")
        LEAGUE = "league", _("league")
        MATCH = "match", _("match")

    name = models.CharField(_("name"), max_length=200)
    category = models.ForeignKey(
        Category, models.PROTECT, related_name="tournaments", verbose_name=_("category")
    )
    system = models.CharField(_("system"), max_length=16, choices=System, blank=True)
    place = models.CharField(_("place"), max_length=200, blank=True)
    start = models.DateField(_("first day"))
    end = models.DateField(_("last day"), db_index=True)
    time_control = models.CharField(_("time control"), max_length=200, blank=True)
    arbiter = models.CharField(_("arbiter"), max_length=200, blank=True)
    organiser = models.ForeignKey(
        Organiser,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="tournaments",
        verbose_name=_("organiser"),
    )
    club = models.ForeignKey(
        Club,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="tournaments",
        verbose_name=_("club"),
    )
    announced = models.BooleanField(_("announced ahead"), default=False)
    void_reason = models.CharField(_("void because"), max_length=500, blank=True)
    rated_elsewhere = models.BooleanField(
        _("rated by the earlier system"), default=False, db_default=False, editable=False
    )
    """It came with a list's history. No list here rates its games, and it takes no reports."""
    sorts_as = models.TextField(default="", db_default="", editable=False)
    """Stands for the name in the counting order, once an erasure has blotted that."""

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        constraints = [
            models.CheckConstraint(
                condition=Q(start__lte=F("end")),
                name="tournament_ends_after_start",
                violation_error_message=_("The last day is before the first."),
            )
        ]

    def __str__(self) -> str:
        return self.name
