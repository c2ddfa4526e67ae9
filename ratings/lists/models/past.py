"""A list's history: what an earlier system published and rated. Facts, never inputs."""

from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from ratings.lists.models.entry import CHANGE_OR_ZERO, BaseEntry
from ratings.lists.models.rating_list import RatingList
from ratings.players.models import Player
from ratings.tournaments.models import Game


class PastListQuerySet(models.QuerySet["PastList"]):
    def with_entries(self) -> Self:
        """Select the dates whose list is stored, and not only their games."""
        return self.exclude(digest="")


class PastList(models.Model):
    """A rating date of the earlier system: its list, the games that it rated, or both."""

    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="past_lists", verbose_name=_("rating list")
    )
    date = models.DateField(_("rating date"))
    digest = models.CharField(max_length=64, blank=True)
    """Of the file that gave the entries. Empty if the date has only games."""
    totals = models.JSONField(_("totals"), default=dict)
    """As `Edition.totals`."""

    objects = PastListQuerySet.as_manager()

    class Meta:
        verbose_name = _("past list")
        verbose_name_plural = _("past lists")
        ordering = ["date"]
        constraints = [
            models.UniqueConstraint(fields=["rating_list", "date"], name="one_past_date")
        ]

    def __str__(self) -> str:
        return f"{self.rating_list}, {self.date}"


class PastEntry(BaseEntry):
    """A player's row on a past list. Its change is from the past list before."""

    # No constraint, for speed: the row goes with its list.
    past_list = models.ForeignKey(
        PastList, models.CASCADE, related_name="entries", db_index=False, db_constraint=False
    )
    player = models.ForeignKey(
        Player,
        models.PROTECT,
        related_name="past_entries",
        db_index=False,
        verbose_name=_("player"),
    )

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["past_list", "player"], name="one_past_entry")
        ]
        indexes = [
            models.Index(fields=["player"]),
            models.Index(fields=["past_list", "position"]),
            models.Index(fields=["past_list", "club", "position"]),
            models.Index(fields=["past_list", "rating_class", "position"]),
            models.Index(fields=["past_list", "status", "position"]),
            models.Index(
                "past_list", CHANGE_OR_ZERO, models.F("position").desc(), name="past_by_change"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating or '–'}"


class PastFile(models.Model):
    """One of the result files of a past date. Its content is not kept."""

    past_list = models.ForeignKey(PastList, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64)
    pairings = models.PositiveIntegerField(default=0)
    """How many it has. With another number on record, importing it again reads it again."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class PastGame(models.Model):
    """Says that the earlier system rated a game on a past date.

    The game's tournament is `rated_elsewhere`, unless a report had put the game on record first.
    """

    id = models.BigAutoField(primary_key=True)
    game = models.ForeignKey(Game, models.PROTECT, related_name="past_ratings")
    # No constraints, for speed: the rows go with their file, and that with its list.
    file = models.ForeignKey(PastFile, models.CASCADE, related_name="games", db_constraint=False)
    past_list = models.ForeignKey(
        PastList, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game}: {self.past_list}"


class FormerMember(models.Model):
    """Marks a player who was added for being on a past list.

    They get no membership, since that would give them a row in editions that are published.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    member_id = models.CharField(max_length=32)
    """Their id on that list. It is not their id here if someone else has it."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.member_id


class ErasedName(models.Model):
    """The digest of an erased name, by which an old file is kept from bringing it back."""

    digest = models.CharField(max_length=64, db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    """None for a guest."""
    checked_upload = models.PositiveIntegerField(default=0, db_default=0)
    """The id of the last upload that has been searched for this name."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
