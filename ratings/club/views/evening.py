"""Adding a result on a club evening, and undoing one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from ratings.accounts.roles import signed_in
from ratings.club.access import for_club_staff, url_for
from ratings.club.result_forms import ManyPlayersForm, TwoPlayersForm
from ratings.club.tonight import EveningGame, last_evening, new_ratings, recent_players_first
from ratings.lists.models import RatingList
from ratings.reports.club.evening import add_result, evening_reports
from ratings.reports.club.undoing import undo_result
from ratings.tournaments.models import Category
from ratings.web.forms import refusals_on, refusals_shown
from ratings.web.parameters import number_in


@for_club_staff
def evening(request: HttpRequest, rating_list: RatingList) -> HttpResponse:
    many = rating_list.category.scoring == Category.Scoring.PLACINGS
    form_class = ManyPlayersForm if many else TwoPlayersForm
    form = form_class(request.POST or None, recent_players_first())
    if form.is_complete():
        with refusals_on(form):
            key = form.cleaned_data["key"]
            added = add_result(rating_list, form.places, signed_in(request), form_key=key)
            if not added.is_new:
                messages.info(
                    request, gettext("That result was sent twice. The second was ignored.")
                )
            for cause in added.waits:
                messages.warning(request, cause.text(gettext))
            return redirect(url_for("evening", rating_list, added=added.report.pk))
    games = last_evening(rating_list)
    context = {
        "form": form,
        "many": many,
        "rating_list": rating_list,
        "lists": RatingList.objects.all(),
        "here": url_for("evening", rating_list),
        "games": games,
        "is_today": not games or games[0].day == timezone.localdate(),
        **_just_added(rating_list, games, number_in(request, "added")),
    }
    return render(request, "club/evening.html", context)


def _just_added(
    rating_list: RatingList, games: list[EveningGame], pk: int | None
) -> dict[str, Any]:
    game = next((each for each in games if each.report_id == pk), None)
    if game is None:
        return {}
    return {
        "added": game,
        "ratings": new_ratings(rating_list, game),
        "meetings": sum(map(game.has_the_players_of, games)),
    }


@for_club_staff
@require_POST
def undo(request: HttpRequest, rating_list: RatingList, pk: int) -> HttpResponse:
    report = get_object_or_404(evening_reports(), pk=pk)
    with refusals_shown(request):
        if undo_result(report, signed_in(request)):
            messages.success(request, gettext("The result is undone, and no longer counts."))
        else:
            messages.info(request, gettext("That result had been undone already."))
    return redirect(url_for("evening", rating_list))
