"""A list's live ranking. It is derived, so backups leave it out and it may be deleted at will."""

from django.db import models

from ratings.lists.models.entry import CHANGE_OR_ZERO, BaseEntry
from ratings.lists.models.rating_list import RatingList
from ratings.players.models import Club, Player


class LiveRanking(models.Model):
    """What a list's next edition would have been at `computed_at`."""

    # No constraints here, so that what is derived never stands in the way of a change.
    rating_list = models.OneToOneField(
        RatingList, models.CASCADE, primary_key=True, related_name="+", db_constraint=False
    )
    date = models.DateField()
    computed_at = models.DateTimeField()
    totals = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.rating_list}, {self.date}"


class LiveEntry(models.Model):
    """A member's row on a live ranking. Who they are is read from `Player` when it is shown."""

    id = models.BigAutoField(primary_key=True)
    ranking = models.ForeignKey(
        LiveRanking, models.CASCADE, related_name="entries", db_index=False, db_constraint=False
    )
    player = models.ForeignKey(
        Player, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    club = models.ForeignKey(
        Club, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    position = models.IntegerField()
    rank = models.IntegerField(null=True)
    rating = models.IntegerField(null=True)
    change = models.IntegerField(null=True)
    games = models.IntegerField()
    period_games = models.IntegerField()
    rating_class = models.CharField(max_length=64, blank=True)
    status = models.SmallIntegerField(choices=BaseEntry.Status)
    deviation = models.IntegerField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["ranking", "position"]),
            models.Index(fields=["ranking", "player"]),
            models.Index(fields=["ranking", "club", "position"]),
            models.Index("ranking", CHANGE_OR_ZERO, models.F("position").desc(), name="live_rise"),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating or '–'}"


class LiveMark(models.Model):
    """Says that something which the list's live ranking reads has changed since it was computed."""

    id = models.BigAutoField(primary_key=True)
    rating_list = models.ForeignKey(
        RatingList, models.CASCADE, related_name="live_marks", db_constraint=False
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.rating_list)
