from django.db import models
from django.utils.translation import gettext_lazy as _

from ratings.engine.columns import Status as EngineStatus
from ratings.lists.models.edition import Edition
from ratings.players.models import Club, Player

CHANGE_OR_ZERO = models.Func("change", template="COALESCE(%(expressions)s, 0)")
"""The change, with 0 for NULL. It has no parameter, so that both databases can use an index."""


class BaseEntry(models.Model):
    """A player's figures on a list, computed here or past. Lapsed members have no position."""

    class Status(models.IntegerChoices):
        UNRATED = EngineStatus.UNRATED.value, _("unrated")
        PROVISIONAL = EngineStatus.PROVISIONAL.value, _("provisional")
        ESTABLISHED = EngineStatus.ESTABLISHED.value, _("established")
        INACTIVE = EngineStatus.INACTIVE.value, _("inactive")

    id = models.BigAutoField(primary_key=True)
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, related_name="+", db_index=False, verbose_name=_("club")
    )
    position = models.IntegerField(null=True)
    """The row on the list: from 1, with no gaps or ties."""
    rank = models.IntegerField(_("rank"), null=True)
    rating = models.IntegerField(_("rating"), null=True)
    change = models.IntegerField(_("change"), null=True)
    games = models.IntegerField(_("games"))
    period_games = models.IntegerField(_("games in the period"))
    rating_class = models.CharField(_("class"), max_length=64, blank=True)
    status = models.SmallIntegerField(_("status"), choices=Status)
    opponents_total = models.IntegerField()
    half_points = models.IntegerField()
    peak_rating = models.IntegerField(_("highest rating"), null=True)
    last_played = models.DateField(_("last game"), null=True)
    state = models.TextField(blank=True)
    # These three are in the units of the engine's `Standings`, with NULL for 0.
    rating_fraction = models.IntegerField(null=True)
    deviation = models.IntegerField(null=True)
    volatility = models.IntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def listed(self) -> bool:
        return self.position is not None


class Entry(BaseEntry):
    """A player's standing in an edition, with the working behind it."""

    # No constraint, for speed: a published edition cannot be deleted anyway.
    edition = models.ForeignKey(
        Edition,
        models.CASCADE,
        related_name="entries",
        db_index=False,
        db_constraint=False,
        verbose_name=_("edition"),
    )
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="entries", db_index=False, verbose_name=_("player")
    )
    sheet = models.BinaryField()

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        constraints = [models.UniqueConstraint(fields=["edition", "player"], name="one_entry")]
        indexes = [
            models.Index(fields=["edition", "position"]),
            models.Index(fields=["edition", "club", "position"]),
            models.Index(fields=["edition", "rating_class", "position"]),
            models.Index(fields=["edition", "status", "position"]),
            models.Index("edition", CHANGE_OR_ZERO, models.F("position").desc(), name="by_change"),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating or '–'}"
