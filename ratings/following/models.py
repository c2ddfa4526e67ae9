from datetime import timedelta
from secrets import token_urlsafe
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from ratings.players.models import Player
from ratings.players.privacy import is_public

DAYS_TO_CONFIRM = 3


def new_key() -> str:
    return token_urlsafe(18)


class FollowQuerySet(models.QuerySet["Follow"]):
    def valid(self) -> Self:
        """Select the follows of public players that are confirmed, or still can be."""
        in_time = Q(asked_at__gt=timezone.now() - timedelta(days=DAYS_TO_CONFIRM))
        return self.filter(is_public("player__"), in_time | Q(confirmed_at__isnull=False))

    def confirmed(self) -> Self:
        return self.filter(is_public("player__"), confirmed_at__isnull=False)


class Follow(models.Model):
    """An address that is mailed when a player's rating changes."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    """It stays with a record that is merged, so undoing the merge has nothing to put back."""
    email = models.EmailField()
    language = models.CharField(max_length=10)
    key = models.CharField(max_length=32, unique=True)
    """The secret in its links. It is no signature, so links outlive a change of SECRET_KEY."""
    asked_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True)
    known_editions = models.TextField(blank=True)
    """The id of each list's edition whose rating the follower has, separated by spaces."""

    objects = FollowQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "email"], name="one_follow")]

    def __str__(self) -> str:
        return self.topic

    @property
    def topic(self) -> str:
        """The topic of its mail in the outbox."""
        return f"follow:{self.pk}"
