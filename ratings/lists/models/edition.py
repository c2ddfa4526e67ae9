from datetime import datetime, time
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.lists.models.rating_list import RatingList
from ratings.tournaments.models import Game


class RatingDate(models.Model):
    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="dates", verbose_name=_("rating list")
    )
    date = models.DateField(_("rating date"))
    deadline = models.DateTimeField(_("deadline for reports"), null=True)
    """None for a date of a continuous list. That stays so if the list changes its calendar."""
    current = models.OneToOneField(
        "Edition",
        models.PROTECT,
        null=True,
        editable=False,
        related_name="current_for",
        verbose_name=_("current edition"),
    )
    held_because = models.JSONField(default=list, editable=False)
    """Why it waits for an officer, as the scheduled job last judged, in stored messages."""
    organisers_untold = models.BooleanField(default=False, db_default=False, editable=False)
    """It has just come out, and organisers are still to be told that their games are rated."""

    class Meta:
        verbose_name = _("rating date")
        verbose_name_plural = _("rating dates")
        ordering = ["date"]
        constraints = [models.UniqueConstraint(fields=["rating_list", "date"], name="one_date")]

    def __str__(self) -> str:
        return f"{self.rating_list}, {self.date}"

    @property
    def is_continuous(self) -> bool:
        return self.deadline is None


class EditionQuerySet(models.QuerySet["Edition"]):
    def published(self) -> Self:
        return self.filter(published_at__isnull=False).select_related("rating_date__rating_list")

    def current(self) -> Self:
        """Select the last published edition of each rating date, oldest date first."""
        return self.published().filter(current_for__isnull=False).order_by("rating_date__date")

    def of(self, rating_list: RatingList) -> Self:
        return self.filter(rating_date__rating_list=rating_list)


class Edition(models.Model):
    """One version of a list at a rating date. Once published, triggers refuse any change."""

    rating_date = models.ForeignKey(
        RatingDate, models.PROTECT, related_name="editions", verbose_name=_("rating date")
    )
    number = models.PositiveIntegerField(_("edition"))
    is_opening = models.BooleanField(_("opening list"), default=False)
    rule_set = models.CharField(_("rule set"), max_length=64)
    options = models.JSONField(_("options"))
    legend = models.JSONField()
    """How to read its entries' sheets."""
    totals = models.JSONField(_("totals"))
    """See `Computed.totals`. Editions of release 1.0.0 have no `too_late`."""
    digest = models.CharField(_("digest"), max_length=64)
    computed_at = models.DateTimeField(_("computed"), default=timezone.now)
    published_at = models.DateTimeField(_("published"), null=True, blank=True)
    reason = models.TextField(_("reason for the correction"), blank=True)
    is_update = models.BooleanField(default=False, db_default=False, editable=False)
    """It brought a continuous list up to date on its own day, and so is no correction."""

    objects = EditionQuerySet.as_manager()

    class Meta:
        verbose_name = _("edition")
        verbose_name_plural = _("editions")
        constraints = [
            models.UniqueConstraint(fields=["rating_date", "number"], name="one_edition_number"),
            models.UniqueConstraint(
                fields=["rating_date"], condition=Q(published_at=None), name="one_draft"
            ),
            models.CheckConstraint(
                condition=Q(number=1) | ~Q(reason=""), name="correction_has_reason"
            ),
        ]
        indexes = [
            models.Index(fields=["is_opening"], condition=Q(is_opening=True), name="openings")
        ]

    def __str__(self) -> str:
        return f"{self.rating_date} ({self.number})"

    @property
    def is_correction(self) -> bool:
        return self.number > 1 and not self.is_update

    @property
    def in_force_at(self) -> datetime | None:
        """When it came out, but for one that was approved early, the start of its date."""
        start = datetime.combine(self.rating_date.date, time.min, timezone.get_default_timezone())
        return self.published_at and max(self.published_at, start)

    @property
    def is_corrected(self) -> bool:
        """Whether it has been replaced, and not merely by an update."""
        rating_date = self.rating_date
        if rating_date.current_id in (None, self.pk):
            return False
        return not (
            rating_date.is_continuous and rating_date.current and rating_date.current.is_update
        )

    def rules(self) -> RuleSet:
        return make_rules(self.rule_set, self.options)


class EditionRecord(models.Model):
    """The bulky part of an edition, which pages do not need."""

    edition = models.OneToOneField(Edition, models.CASCADE, primary_key=True, related_name="record")
    inputs = models.BinaryField()
    """All that it read, as `ratings.lists.compute.inputs` writes it."""
    touched = models.JSONField()
    """For each notable rule's code, the ids of the players to whom it applied."""

    def __str__(self) -> str:
        return str(self.edition)


class RatedGame(models.Model):
    """Assigns a game to one rating date of a list, so that it is rated only once."""

    class Pending(models.IntegerChoices):
        """What the next correction of the date does with the game."""

        NOTHING = 0
        JOINING = 1
        LEAVING = 2

    id = models.BigAutoField(primary_key=True)
    game = models.ForeignKey(
        Game, models.PROTECT, related_name="ratings", db_index=False, verbose_name=_("game")
    )
    # No constraints, for speed: the published edition already protects these two from deletion.
    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="+", db_index=False, db_constraint=False
    )
    rating_date = models.ForeignKey(
        RatingDate,
        models.PROTECT,
        related_name="rated_games",
        db_constraint=False,
        verbose_name=_("rating date"),
    )
    pending = models.SmallIntegerField(
        choices=Pending, default=Pending.NOTHING, db_default=0, editable=False
    )

    class Meta:
        verbose_name = _("rated game")
        verbose_name_plural = _("rated games")
        constraints = [models.UniqueConstraint(fields=["game", "rating_list"], name="rated_once")]
        indexes = [
            models.Index(fields=["rating_list"], condition=Q(pending__gt=0), name="pending_games")
        ]

    def __str__(self) -> str:
        return f"{self.game}: {self.rating_date}"


class MissedGame(models.Model):
    """An officer's choice to rate a game from before a list's opening: the old system missed it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    rating_list = models.ForeignKey(RatingList, models.CASCADE, related_name="missed_games")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["game", "rating_list"], name="missed_once")]

    def __str__(self) -> str:
        return f"{self.game}: {self.rating_list}"
