"""Changing a club's games together with the lists that have rated them."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.contrib.auth.models import User
from django.utils.translation import gettext

from ratings.lists.dates import is_published
from ratings.lists.models import RatedGame, RatingList
from ratings.lists.publish.corrections import recomputed
from ratings.lists.publish.publishing import correct_from
from ratings.reports.club.differing import Differing
from ratings.tournaments.amending import correct_places, correct_result
from ratings.tournaments.models import Game
from ratings.words import Refusal, say


def lists_that_rated(game_ids: Iterable[int]) -> dict[RatingList, date]:
    """Return when each list first rated one of the games.

    Refuse if a correction from that date would also publish other changes.
    """
    rows = RatedGame.objects.filter(game__in=list(game_ids), rating_date__current__isnull=False)
    latest_first = rows.select_related("rating_date", "rating_list").order_by("-rating_date__date")
    days = {row.rating_list: row.rating_date.date for row in latest_first}
    for rating_list, day in days.items():
        for edition, _ in recomputed(rating_list, since=day):
            if is_published(rating_list, edition.rating_date.date):
                raise Refusal(
                    say(
                        "Other changes to the list of {day} wait to be published. "
                        "Publish them under Corrections on the desk, and then try again.",
                        day=edition.rating_date.date,
                    )
                )
    return days


def take_the_files_results(differing: Sequence[Differing], by: User | None) -> None:
    """Correct the games on record, and the earlier lists. Call it with the records locked."""
    rated = lists_that_rated(min(each.on_record.rows) for each in differing)
    reason = gettext("A result was corrected in the club’s file.")
    for in_file, on_record in differing:
        games, outcome = Game.objects.in_bulk(on_record.rows), in_file.outcome
        figures = {
            games[key]: (outcome[row.white], outcome[row.black])
            for key, row in on_record.rows.items()
        }
        if in_file.first.table:
            correct_places(figures, by, reason)
        else:
            [(game, scores)] = figures.items()
            correct_result(game, *scores, by, played=in_file.first.played, reason=reason)
    for rating_list, day in rated.items():
        if is_published(rating_list, day):
            correct_from(rating_list, day, by, reason)
