from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from ratings.lists.models.rating_list import RatingList


class Conversion(models.Model):
    """A move of a list's ratings to another scale, before the games of one rating date.

    A rating of `old` becomes `new`, and nothing changes from `pivot` up.
    """

    rating_list = models.ForeignKey(
        RatingList, models.CASCADE, related_name="conversions", verbose_name=_("rating list")
    )
    date = models.DateField(_("rating date"))
    old = models.PositiveSmallIntegerField()
    new = models.PositiveSmallIntegerField()
    pivot = models.PositiveSmallIntegerField()
    reason = models.CharField(_("reason"), max_length=500)
    converts_guests = models.BooleanField(default=True)
    """Whether the ratings that reports give for guests are on the old scale too."""
    brought_unconverted_until = models.DateField(null=True)
    """The last rating date that 1.0.0 published, which did not convert the games' own ratings."""
    withdrawn = models.BooleanField(_("withdrawn"), default=False)

    class Meta:
        verbose_name = _("conversion")
        verbose_name_plural = _("conversions")
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["rating_list", "date"], condition=Q(withdrawn=False), name="one_conversion"
            ),
            models.CheckConstraint(
                condition=Q(old__lt=F("pivot"), new__lt=F("pivot")), name="conversion_under_pivot"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.rating_list}, {self.date}"
