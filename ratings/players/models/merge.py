from django.db import models
from django.db.models import F, Q

from ratings.players.models.player import Player


class Merge(models.Model):
    """What is needed to undo a merge. It holds only ids and dates, nothing personal."""

    record = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="merge")
    moved = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.record)


class Namesakes(models.Model):
    """Two records that look alike, and that staff know to be two people."""

    first = models.ForeignKey(Player, models.CASCADE, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="namesakes_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="namesakes_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.first}, {self.second}"
