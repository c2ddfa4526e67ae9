"""The page of games that missed the list of their own period."""

from collections.abc import Collection
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lists.choices import ChoicesForm
from ratings.desk.admin.officer_admin import MAY_PUBLISH
from ratings.desk.jobs.lists import leave_late_games, rate_late_games
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.pages import run_as_job
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.models import RatingList
from ratings.lists.periods import late_games, too_old_for
from ratings.lists.publish.gate import missed_deadline
from ratings.lists.publish.late_games import games_awaiting_correction
from ratings.tournaments.models.game import GAME_COUNT, GameQuerySet
from ratings.web.templatetags import figures
from ratings.words import say

MOST_TOURNAMENTS = 300


class LateForm(ChoicesForm):
    tournaments = forms.TypedMultipleChoiceField(
        label=_("Tournaments with late games"), coerce=int, widget=forms.CheckboxSelectMultiple
    )


class LateGamePages(DeskAdmin):
    @Page("<pk>/late/", MAY_PUBLISH, _("Late games"), last_published_date)
    def late(self, request: HttpRequest, rating_list: RatingList) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            title = say("Putting late games in their own period")
            return run_as_job(request, rate_late_games, title, slug=rating_list.slug, **data)

        games, day = late_games(rating_list), next_date(rating_list)
        too_old = set(
            games.filter(too_old_for(rating_list, day)).values_list("tournament", flat=True)
        )
        choices = _tournaments(games, too_old)
        return FormPage(
            partial(LateForm, choices=choices),
            act,
            button=_("Rate them in their own period"),
            template="admin/officer/late.html",
            any_late=bool(choices),
            any_too_old=bool(too_old),
            missed_deadline=missed_deadline(rating_list, day),
            awaiting=games_awaiting_correction(rating_list).count_whole(),
        )

    @Page("<pk>/late/leave/", MAY_PUBLISH)
    def leave_late(self, request: HttpRequest, rating_list: RatingList) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            title = say("Leaving late games for the next list")
            return run_as_job(request, leave_late_games, title, slug=rating_list.slug, **data)

        choices = _tournaments(games_awaiting_correction(rating_list))
        return FormPage(
            partial(LateForm, choices=choices),
            act,
            title=_("Late games that wait for a correction"),
            button=_("Leave them for the next list"),
            intro=_("These were put in their own period, and that correction is not published yet.")
            if choices
            else _("No late game waits for a correction."),
        )


def _tournaments(games: GameQuerySet, too_old: Collection[int] = ()) -> list[tuple[int, str]]:
    label = gettext("{name}, {day}. Games: {count}")
    warning = gettext("{name}, {day}. Games: {count}. Too old for the next list under its rules.")
    rows = games.values_list("tournament", "tournament__name", "tournament__end")
    counted = rows.annotate(count=GAME_COUNT).order_by("-tournament__end")[:MOST_TOURNAMENTS]
    return [
        (
            pk,
            (warning if pk in too_old else label).format(
                name=name, day=figures.day(end), count=count
            ),
        )
        for pk, name, end, count in counted
    ]
