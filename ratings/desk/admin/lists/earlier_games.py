"""The page on which an officer chooses which games from before the opening are rated."""

from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.db.models import Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.lists.choices import ChoicesForm
from ratings.desk.admin.officer_admin import MAY_PUBLISH
from ratings.desk.admin.review.game_texts import WITH_NAMES, name_of, result_of_game
from ratings.desk.jobs.lists import choose_earlier_games
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.pages import run_as_job
from ratings.lists.dates import next_date
from ratings.lists.models import RatingList
from ratings.lists.openings import first_day_rated
from ratings.lists.publish.missed_games import Fate, earlier_games, fate_on
from ratings.names.folding import loose_pattern
from ratings.tournaments.models import Tournament
from ratings.tournaments.models.game import GAME_COUNT, GameQuerySet
from ratings.web.paging import counted_page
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
    @Page(
        "<pk>/earlier/",
        MAY_PUBLISH,
        _("Games before the opening"),
        lambda rating_list: first_day_rated(rating_list) > date.min,
    )
    def earlier(self, request: HttpRequest, rating_list: RatingList) -> FormPage:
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
        games = earlier_games(rating_list).filter(played=True)
        if tournament:
            rows = _whole_games(rating_list, games.filter(tournament=tournament))
            shown = counted_page(request, rows, ROWS_A_PAGE)
            lines = [_game_line(game) for game in shown]
        else:
            found = games.filter(tournament__name__regex=loose_pattern(text))
            rows = Tournament.objects.filter(pk__in=found.values("tournament"))
            shown = counted_page(request, rows.order_by("-end", "-pk"), ROWS_A_PAGE)
            lines = _tournament_lines(rating_list, found, list(shown))
        return FormPage(
            partial(EarlierForm, choices=[(line.key, line.name) for line in lines]),
            act,
            template="admin/officer/earlier.html",
            first_day=first_day_rated(rating_list),
            tournament=tournament,
            text=text,
            lines=lines,
            page=shown,
        )


def _tournament_lines(
    rating_list: RatingList, games: GameQuerySet, shown: list[Tournament]
) -> list[TickRow]:
    fates = games.filter(tournament__in=shown).annotate(fate=fate_on(rating_list))
    counted = fates.values_list("tournament", "fate").annotate(count=GAME_COUNT)
    counts = {(key, fate): count for key, fate, count in counted}
    rules, first_day = rating_list.rules_on(next_date(rating_list)), first_day_rated(rating_list)
    return [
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


def _whole_games(rating_list: RatingList, games: GameQuerySet) -> Any:
    """Return a row for each game, with its `fate`. A game of many players gets its first pair."""
    first_pairs = games.filter(table__gt=0).values("table").annotate(pair=Min("pk")).values("pair")
    games = games.filter(Q(table=0) | Q(pk__in=first_pairs)).select_related(*WITH_NAMES)
    return games.annotate(fate=fate_on(rating_list)).order_by("day", "round", "sequence", "pk")


def _game_line(game: Any) -> TickRow:
    if game.table:
        name = gettext("Game {number}").format(number=game.table)
    else:
        name = f"{name_of(game.white)} – {name_of(game.black)}, {result_of_game(game)}"
    return TickRow(game.pk, name, game.day, [str(FATES[game.fate])])
