"""Telling organisers that their games are rated, apart from the publication and its lock."""

from contextlib import ExitStack
from datetime import timedelta

from django.utils import timezone

from ratings.base.locks import try_lock
from ratings.lists.dates import closed_dates
from ratings.lists.holds.rated_mail import mail_rated, rated_news
from ratings.lists.models import RatedGame, RatingDate
from ratings.lists.publish.editions import locked_list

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
        with ExitStack() as locks:
            # Lists before their dates, as a correction locks them, or each could await the other.
            for rating_list in sorted({each.rating_list for each in dates}, key=lambda it: it.pk):
                locks.enter_context(locked_list(rating_list))
            editions = {each.pk: each.current_id for each in dates}
            told = RatingDate.objects.filter(pk__in=editions)
            if dict(told.values_list("pk", "current")) != editions:
                return  # Corrected meanwhile. The next run names the late games too.
            told.update(organisers_untold=False)
            mail_rated(news)


def skip_untold_dates() -> None:
    """Take the closed dates as told. After a restore, their mail has probably gone already."""
    closed_dates().filter(organisers_untold=True).update(organisers_untold=False)


def _is_fresh(rating_date: RatingDate) -> bool:
    published_at = rating_date.current.published_at if rating_date.current else None
    return published_at is not None and abs(timezone.now() - published_at) <= STALE_AFTER
