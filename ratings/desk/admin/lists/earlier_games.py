"""The page on which an officer chooses which games from before the opening are rated."""

from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lists.choices import ChoicesForm
from ratings.desk.admin.officer_admin import MAY_PUBLISH
from ratings.desk.admin.review.games import WITH_NAMES, name_of, result_of_game
from ratings.desk.jobs.lists import choose_earlier_games
from ratings.desk.kit import DeskAdmin, page, run_as_job
from ratings.lists.dates import first_day_rated, next_date
from ratings.lists.models import RatingList
from ratings.lists.publish.missed_games import Fate, earlier_games, fate_on
from ratings.tournaments.models import Tournament
from ratings.tournaments.models.game import GAME_COUNT, GameQuerySet
from ratings.words import Refusal, say

ROWS_A_PAGE = 100
FATES = {
    Fate.LEFT_OUT: _("not rated"),
    Fate.TO_RATE: _("will be rated"),
    Fate.TOO_OLD: _("chosen, but too old to count"),
    Fate.RATED: _("rated"),
    Fate.LEAVING: _("comes off with the correction"),
}


class TickRow(NamedTuple):
    """A tournament or a game that can be ticked."""

    key: int
    name: str
    day: date
    fates: list[str]
    ended_later: bool = False
    """The rules rate it whole and it ended after the opening, so the old system may lack it."""


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    tournament = forms.ModelChoiceField(Tournament.objects.all(), required=False)


class EarlierForm(ChoicesForm):
    ticked = forms.TypedMultipleChoiceField(coerce=int, required=False)
    everything = forms.BooleanField(required=False)
    choice = forms.ChoiceField(choices=[("rate", ""), ("leave", "")])


class EarlierGamePages(DeskAdmin):
    @page(
        "<pk>/earlier/",
        MAY_PUBLISH,
        _("Games before the opening"),
        lambda rating_list: first_day_rated(rating_list) > date.min,
    )
    def earlier(self, request: HttpRequest, rating_list: RatingList) -> HttpResponse:
        def act(data: dict[str, Any]) -> HttpResponse:
            if data["everything"]:
                ticked = {"tournaments": [tournament.pk]} if tournament else {"named": text}
            elif data["ticked"]:
                ticked = {"games" if tournament else "tournaments": data["ticked"]}
            else:
                raise Refusal(say("Tick the games first."))
            title, rate = say("Choosing games from before the opening"), data["choice"] == "rate"
            job = choose_earlier_games
            return run_as_job(request, job, title, slug=rating_list.slug, rate=rate, **ticked)

        asked = SearchForm(request.GET)
        if not asked.is_valid():
            raise Http404
        text, tournament = asked.cleaned_data["q"], asked.cleaned_data["tournament"]
        games, number = earlier_games(rating_list).filter(played=True), request.GET.get("page")
        if tournament:
            shown, lines = _game_lines(rating_list, games.filter(tournament=tournament), number)
        else:
            found = games.filter(tournament__name__icontains=text)
            shown, lines = _tournament_lines(rating_list, found, number)
        return self.form_page(
            request,
            partial(EarlierForm, choices=[(line.key, line.name) for line in lines]),
            act,
            title=_("Games before the opening"),
            button="",
            record=rating_list,
            template="admin/officer/earlier.html",
            first_day=first_day_rated(rating_list),
            tournament=tournament,
            text=text,
            lines=lines,
            page=shown,
        )


def _tournament_lines(
    rating_list: RatingList, games: GameQuerySet, number: str | None
) -> tuple[Page[Any], list[TickRow]]:
    tournaments = Tournament.objects.filter(pk__in=games.values("tournament"))
    shown = Paginator(tournaments.order_by("-end", "-pk"), ROWS_A_PAGE).get_page(number)
    fates = games.filter(tournament__in=list(shown)).annotate(fate=fate_on(rating_list))
    counted = fates.values_list("tournament", "fate").annotate(count=GAME_COUNT)
    counts = {(key, fate): count for key, fate, count in counted}
    rules, first_day = rating_list.rules_on(next_date(rating_list)), first_day_rated(rating_list)
    return shown, [
        TickRow(
            each.pk,
            each.name,
            each.end,
            [
                gettext("{state}: {count}").format(state=label, count=counts[each.pk, fate])
                for fate, label in FATES.items()
                if (each.pk, fate) in counts
            ],
            each.end >= first_day and rules.rates_whole(each.start, each.end),
        )
        for each in shown
    ]


def _game_lines(
    rating_list: RatingList, games: GameQuerySet, number: str | None
) -> tuple[Page[Any], list[TickRow]]:
    first_pairs = games.filter(table__gt=0).values("table").annotate(pair=Min("pk")).values("pair")
    games = games.filter(Q(table=0) | Q(pk__in=first_pairs)).select_related(*WITH_NAMES)
    fated = games.annotate(fate=fate_on(rating_list)).order_by("day", "round", "sequence", "pk")
    shown: Page[Any] = Paginator(fated, ROWS_A_PAGE).get_page(number)
    return shown, [
        TickRow(
            game.pk,
            gettext("Game {number}").format(number=game.table)
            if game.table
            else f"{name_of(game.white)} – {name_of(game.black)}, {result_of_game(game)}",
            game.day,
            [str(FATES[game.fate])],
        )
        for game in shown
    ]
