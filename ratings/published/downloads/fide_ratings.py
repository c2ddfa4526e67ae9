"""The FIDE ratings that downloads give beside our own."""

from datetime import date

from django.db.models import QuerySet

from ratings.lists.compute.roster import FIDE_SOURCES
from ratings.players.models import OutsideRating


def fide_ratings(category: str, day: date) -> QuerySet[OutsideRating]:
    """Select the ratings at the category's speed that are known on a day, the latest last."""
    source = FIDE_SOURCES.get(category, OutsideRating.Source.FIDE)
    return OutsideRating.objects.filter(source=source, known_from__lte=day).order_by("known_from")
