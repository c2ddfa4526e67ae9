import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.lists.models.rating_list import RatingList


class Hold(models.Model):
    """A list that the scheduled job should have published, and has not."""

    rating_list = models.OneToOneField(
        RatingList, models.CASCADE, primary_key=True, related_name="+"
    )
    date = models.DateField()
    """The rating date that waits. On a continuous list it moves with the day."""
    since = models.DateTimeField(default=timezone.now)
    reports_since = models.DateTimeField(null=True)
    """When it began to wait for reports, if it has."""
    told_at = models.DateTimeField(null=True)
    """When staff were last mailed about it."""

    class Meta:
        verbose_name = _("held list")
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.rating_list}, {self.date}"

    def release_day(self) -> datetime.date | None:
        """Return the day from which reports no longer hold the list."""
        if self.reports_since is None:
            return None
        days = datetime.timedelta(days=self.rating_list.hold_days)
        return timezone.localdate(self.reports_since) + days


class Notice(models.Model):
    """Records that a reminder has had its turn, so that no other run repeats it."""

    key = models.CharField(primary_key=True, max_length=64)
    """Its kind and its subject, as ids and dates."""
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
