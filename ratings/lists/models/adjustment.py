from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.lists.models.conversion import Conversion
from ratings.lists.models.rating_list import RatingList
from ratings.players.models import Player

MOST_GAMES = 100_000


class Adjustment(models.Model):
    """A rating, game count or class that an officer sets. Like a game, it is an input."""

    class Moment(models.TextChoices):
        BEFORE = "before", _("before the period's games")
        AFTER = "after", _("on the period's result")

    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="adjustments", verbose_name=_("rating list")
    )
    date = models.DateField(_("rating date"))
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="adjustments", verbose_name=_("player")
    )
    moment = models.CharField(_("applies"), max_length=6, choices=Moment, default=Moment.AFTER)
    rating = models.PositiveSmallIntegerField(
        _("rating"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(HIGHEST_INPUT_RATING)],
        help_text=_("0 withdraws the rating."),
    )
    games = models.PositiveIntegerField(
        _("games"), null=True, blank=True, validators=[MaxValueValidator(MOST_GAMES)]
    )
    rating_class = models.CharField(_("class"), max_length=64, blank=True)
    reason = models.CharField(
        _("reason"), max_length=500, help_text=_("Everyone can read it on the player's sheet.")
    )
    withdrawn = models.BooleanField(_("withdrawn"), default=False, db_default=False)
    """Set in place of editing or deleting it, since published sheets quote the reason."""
    conversion = models.ForeignKey(
        Conversion, models.PROTECT, null=True, editable=False, related_name="adjustments"
    )
    exempts = models.BooleanField(default=False, db_default=False, editable=False)
    """An officer withdrew it from its conversion, which leaves the player alone from then on."""

    class Meta:
        verbose_name = _("adjustment")
        verbose_name_plural = _("adjustments")
        indexes = [models.Index(fields=["rating_list", "date"])]
        constraints = [
            models.CheckConstraint(
                condition=~Q(rating=None, games=None, rating_class=""),
                name="adjustment_sets_something",
                violation_error_message=_("Give a rating, a game count or a class."),
            ),
            models.CheckConstraint(condition=~Q(reason=""), name="adjustment_has_reason"),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.date}"
