"""The mail that tells organisers which of their games a rating date has rated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.contrib.auth.models import User

from ratings.lists.forecast import ReportingLimit
from ratings.lists.models import RatedGame, RatingDate
from ratings.lists.periods import games_of
from ratings.tournaments.mailing import bullets, link, mail_user, paragraphs
from ratings.tournaments.models import Tournament
from ratings.tournaments.models.game import GAME_COUNT
from ratings.words import Message, say

News = dict[int, dict[RatingDate, list[Message]]]
"""For each account, a line on each of its tournaments that a date has rated."""


def rated_news(dates: Iterable[RatingDate], pending: RatedGame.Pending) -> News:
    """Collect the news about those games of the dates that are in that state."""
    news: News = defaultdict(dict)
    for rating_date in dates:
        for pk, line in _lines(rating_date, pending):
            news[pk].setdefault(rating_date, []).append(line)
    return news


def mail_rated(news: News) -> None:
    for pk, user in User.objects.filter(organiser__approved=True).in_bulk(news).items():
        _mail(user, news[pk])


def _lines(rating_date: RatingDate, pending: RatedGame.Pending) -> Iterator[tuple[int, Message]]:
    """Yield a line on each tournament, for its organiser's account and for its senders'."""
    games = games_of(rating_date.rating_list).order_by()
    games = games.filter(played=True, ratings__rating_date=rating_date, ratings__pending=pending)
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
