"""Telling organisers that their games are rated, apart from the publication and its lock."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from ratings.base.locks import try_lock
from ratings.lists.dates import closed_dates
from ratings.lists.holds.rated_mail import mail_rated, rated_news
from ratings.lists.models import RatedGame, RatingDate

STALE_AFTER = timedelta(days=7)


def tell_rated() -> None:
    """Send each organiser one mail about the dates that have come out since the last run.

    A continuous list's day is told of once it is over, since until then each result updates it.
    """
    with try_lock("tell-rated") as taken:
        untold = closed_dates().filter(organisers_untold=True)
        dates = list(untold.select_related("rating_list", "current")) if taken else []
        if not dates:
            return
        news = rated_news(filter(_is_fresh, dates), RatedGame.Pending.NOTHING)
        with transaction.atomic():
            told = RatingDate.objects.filter(pk__in=[each.pk for each in dates])
            told.update(organisers_untold=False)
            mail_rated(news)


def skip_untold_dates() -> None:
    """Take the closed dates as told. After a restore, their mail has probably gone already."""
    closed_dates().filter(organisers_untold=True).update(organisers_untold=False)


def _is_fresh(rating_date: RatingDate) -> bool:
    published_at = rating_date.current.published_at if rating_date.current else None
    return published_at is not None and abs(timezone.now() - published_at) <= STALE_AFTER
