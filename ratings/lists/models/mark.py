from django.db import models

from ratings.base.models import Change
from ratings.lists.models.rating_list import RatingList


class ChangeMark(models.Model):
    """Says that a list's editions from `date` on may no longer follow from the records."""

    # No constraint, so that marking every list never clashes with deleting one.
    rating_list = models.ForeignKey(
        RatingList, models.CASCADE, related_name="marks", db_constraint=False
    )
    date = models.DateField()
    cause = models.ForeignKey(Change, models.SET_NULL, null=True, related_name="+")
    """The line of the log to show with it."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.rating_list}, {self.date}"
