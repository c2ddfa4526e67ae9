"""Taking back a result that was added on a club evening."""

from django.contrib.auth.models import User
from django.utils.translation import gettext

from ratings.lists.models import RatingList
from ratings.lists.publish.continuous import update_list
from ratings.lists.publish.publishing import correct_from
from ratings.reports.club.evening import evening_reports
from ratings.reports.club.joining import leave_if_never_played
from ratings.reports.club.mending import lists_that_rated
from ratings.reports.withdrawing import may_withdraw, withdraw_report
from ratings.tournaments.locking import locked_report
from ratings.tournaments.models import Report
from ratings.tournaments.voiding import void_games


def undo_result(report: Report, by: User | None) -> bool:
    """Take the game off the lists, and return whether this call did.

    The report is withdrawn. Once an earlier day's list has rated the game, it is made void
    instead, and that list gets a correction.
    """
    with locked_report(report):
        games = list(report.games.valid())
        if not games:
            return False
        corrected = {} if may_withdraw(report) else lists_that_rated(each.pk for each in games)
        reason = gettext("A result was entered by mistake.")
        if corrected:
            void_games(games, reason, by)
        else:
            withdraw_report(report, by)
        leave_if_never_played(_newcomers(report), report.span()[1], by)
        for rating_list in RatingList.objects.filter(category=report.category_id or ""):
            if rating_list in corrected:
                correct_from(rating_list, corrected[rating_list], by, reason)
            update_list(rating_list, by, tournament=report.tournament_id)
    return True


def _newcomers(report: Report) -> set[int]:
    """Return those of the game's players who became members on that evening."""
    evening = evening_reports().filter(tournament=report.tournament_id).defer(None)
    joined = {
        link
        for each in evening
        for entrant, link in zip(each.event.entrants, each.links, strict=False)
        if not entrant.member_id
    }
    return joined.intersection(report.links)
