"""Works out which rating date each unrated game of a report would get."""

from datetime import date, datetime

from django.db.models import Q
from django.utils import timezone

from ratings.lists.forecast import Arrival, arrivals_of, rating_dates
from ratings.lists.models import RatedGame, RatingList
from ratings.lists.openings import first_day_rated
from ratings.lists.periods import unrated_games
from ratings.reports.review import Review


def span_of(found: Review) -> tuple[date, date]:
    """Return the tournament's first and last day, as they are once the report is accepted."""
    tournament = found.report.tournament
    if found.version.partial and tournament:
        return min(tournament.start, found.start), max(tournament.end, found.end)
    return found.start, found.end


def forecast_pairings(found: Review, rating_list: RatingList) -> dict[int, date]:
    """Return the rating date of each pairing, by index, that the list has yet to take up."""
    known, tournament = found.version.known, found.report.tournament_id or 0
    first_day, now = first_day_rated(rating_list), found.report.received_at or timezone.now()
    unrated = unrated_games(rating_list).filter(tournament=tournament)
    rated = RatedGame.objects.filter(rating_list=rating_list, game__tournament=tournament)
    rated_ids = set(rated.values_list("game", flat=True))
    missed = set(unrated.filter(day__lt=first_day).values_list("pk", flat=True))
    no_deadline = unrated.filter(Q(deadline_waived=True) | Q(day__lt=first_day))
    waived = set(no_deadline.values_list("pk", flat=True))

    def received(at: int) -> datetime | None:
        if at not in known:
            return None if found.deadline_waived else now
        return None if known[at] in waived else found.received_at(at)

    own = {
        at: Arrival(each.day or found.end, received(at))
        for at, each in enumerate(found.event.pairings)
        if at not in found.left_out
        and known.get(at) not in rated_ids
        and ((each.day or found.end) >= first_day or known.get(at) in missed)
    }
    other_parts = arrivals_of(rating_list, unrated) if found.version.partial else set()
    dates = rating_dates(rating_list, *span_of(found), {*own.values(), *other_parts})
    return {at: dates[arrival] for at, arrival in own.items()}
