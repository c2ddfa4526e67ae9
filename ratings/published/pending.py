"""A player's results that no list has rated yet."""

from typing import NamedTuple

from django.db.models import Q

from ratings.base.planning import Likely
from ratings.lists.forecast import ReportingLimit
from ratings.lists.models import RatingList
from ratings.lists.periods import games_before_opening, unrated_games
from ratings.players.models import Player
from ratings.published.counting import count_games, count_open_report
from ratings.published.sheets import NamedSheet
from ratings.published.texts import shown_tournaments
from ratings.tournaments.models import Report, Tournament

MOST_EARLIER = 10


class Pending(NamedTuple):
    """The tournaments in which a player has games that the live rating does not show."""

    waiting: list[Tournament]
    later: list[Tournament]
    too_late: list[Tournament]


def pending_tournaments(
    player: Player, rating_list: RatingList, live: NamedSheet | None
) -> Pending:
    return Pending(*map(shown_tournaments, _pending(player, rating_list, live)))


def _pending(player: Player, rating_list: RatingList, live: NamedSheet | None) -> Pending:
    pending = Pending([], [], [])
    reports = Report.objects.filter(
        Likely(Q(category=rating_list.category_id)), state=Report.State.WAITING
    )
    own = [pk for pk, links in reports.values_list("pk", "links") if player.pk in links]
    for report in reports.filter(pk__in=own).order_by("tournament__end"):
        is_late = count_open_report(report, rating_list).too_late
        listed = pending.too_late if is_late else pending.waiting
        if report.tournament and report.tournament not in listed:
            listed.append(report.tournament)
    in_live = [game.line.game for game in live.games] if live else []
    games = unrated_games(rating_list).of_players(player.pk).exclude(pk__in=in_live)
    accepted = list(Tournament.objects.filter(pk__in=games.values("tournament")).order_by("end"))
    if accepted and not ReportingLimit(rating_list).exists:
        return pending._replace(later=accepted)
    for tournament in accepted:
        counting = count_games(tournament, rating_list, games.filter(tournament=tournament))
        if counting.due_on:
            pending.later.append(tournament)
        if counting.too_late and tournament not in pending.too_late:
            pending.too_late.append(tournament)
    return pending


def from_before_opening(player: Player, rating_list: RatingList) -> list[Tournament]:
    """Return the latest tournaments in which the player has games that are older than the list."""
    games = games_before_opening(rating_list).of_players(player.pk).filter(played=True)
    tournaments = Tournament.objects.filter(pk__in=games.values("tournament"))
    return shown_tournaments(tournaments.order_by("-end", "-pk")[:MOST_EARLIER])
