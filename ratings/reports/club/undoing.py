"""Taking back a result that was added on a club evening."""

from datetime import date

from django.contrib.auth.models import User
from django.utils.translation import gettext

from ratings.lists.models import RatedGame, RatingList
from ratings.lists.publish.continuous import update_list
from ratings.lists.publish.corrections import recomputed
from ratings.lists.publish.publishing import correct_from
from ratings.reports.club.evening import evening_reports
from ratings.reports.club.joining import leave_if_never_played
from ratings.reports.withdrawing import may_withdraw, withdraw_report
from ratings.tournaments.locking import locked_report
from ratings.tournaments.models import Report
from ratings.tournaments.voiding import void_games
from ratings.words import Refusal, say


def undo_result(report: Report, by: User | None) -> bool:
    """Take the game off the lists, and return whether this call did.

    The report is withdrawn. Once an earlier day's list has rated the game, it is made void
    instead, and that list gets a correction.
    """
    with locked_report(report):
        games = list(report.games.valid())
        if not games:
            return False
        corrected = {} if may_withdraw(report) else _lists_to_correct(report)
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


def _lists_to_correct(report: Report) -> dict[RatingList, date]:
    """Return when each list rated the game. Refuse if a correction would publish more than this."""
    rows = RatedGame.objects.filter(game__report=report, rating_date__current__isnull=False)
    days = {row.rating_list: row.rating_date.date for row in rows.select_related("rating_date")}
    for rating_list, day in days.items():
        if next(recomputed(rating_list, since=day), None):
            raise Refusal(
                say(
                    "Other changes to the list of {day} wait to be published. "
                    "Publish them under Corrections on the desk, and then undo this result.",
                    day=day,
                )
            )
    return days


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
