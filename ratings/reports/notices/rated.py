"""Telling organisers that their games are rated, apart from the publication and its lock."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.base.locks import try_lock
from ratings.lists.dates import closed_dates
from ratings.lists.forecast import ReportingLimit
from ratings.lists.models import RatingDate
from ratings.lists.periods import games_rated
from ratings.tournaments.mailing import bullets, link, mail_user, paragraphs
from ratings.tournaments.models import Tournament
from ratings.tournaments.models.game import GAME_COUNT
from ratings.words import Message, say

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
        news: dict[int, dict[RatingDate, list[Message]]] = defaultdict(dict)
        for rating_date in filter(_is_fresh, dates):
            for pk, line in _lines(rating_date):
                news[pk].setdefault(rating_date, []).append(line)
        with transaction.atomic():
            told = RatingDate.objects.filter(pk__in=[each.pk for each in dates])
            told.update(organisers_untold=False)
            for pk, user in User.objects.filter(organiser__approved=True).in_bulk(news).items():
                _mail(user, news[pk])


def skip_untold_dates() -> None:
    """Take the closed dates as told. After a restore, their mail has probably gone already."""
    closed_dates().filter(organisers_untold=True).update(organisers_untold=False)


def _is_fresh(rating_date: RatingDate) -> bool:
    published_at = rating_date.current.published_at if rating_date.current else None
    return published_at is not None and abs(timezone.now() - published_at) <= STALE_AFTER


def _lines(rating_date: RatingDate) -> Iterator[tuple[int, Message]]:
    """Yield a line on each tournament, for its organiser's account and for its senders'."""
    games = games_rated(rating_date).filter(played=True).order_by()
    counts = dict(games.values_list("tournament").annotate(count=GAME_COUNT))
    users: dict[int, set[int]] = defaultdict(set)
    for pk, *accounts in games.values_list(
        "tournament", "tournament__organiser__user", "report__sender"
    ).distinct():
        users[pk].update(filter(None, accounts))
    limit, tournaments = ReportingLimit(rating_date.rating_list), Tournament.objects.in_bulk(counts)
    for tournament in sorted(tournaments.values(), key=lambda each: (each.start, each.pk)):
        if not limit.is_too_late(tournament.end, rating_date.date):
            what = say(
                "“{name}”. Games: {count}.", name=tournament.name, count=counts[tournament.pk]
            )
            values = {"what": what, "address": link("tournament", tournament.pk)}
            yield from ((pk, Message("{what}\n  {address}", values)) for pk in users[tournament.pk])


def _mail(user: User, news: dict[RatingDate, list[Message]]) -> None:
    text = []
    for rating_date, lines in news.items():
        names = {"list": rating_date.rating_list, "day": rating_date.date}
        text += [say("{list} of {day} has rated these games:", **names), bullets(lines)]
    mail_user(user, say("Your games are rated"), paragraphs(*text))
