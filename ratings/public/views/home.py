from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ratings.lists.dates import deadline_of, official_edition
from ratings.published.list_lines import risers, top
from ratings.published.lookups import all_lists, chosen_list
from ratings.published.timeline import Timeline
from ratings.published.tournament_states import recent_tournaments

SHOWN = 10


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    lists = all_lists()
    context: dict[str, object] = {"lists": lists, "tournaments": recent_tournaments(SHOWN)}
    if rating_list := chosen_list(request, lists):
        coming = Timeline(rating_list).coming
        context |= {"rating_list": rating_list, "coming": coming}
        context["deadline"] = deadline_of(rating_list, coming)
        if edition := official_edition(rating_list):
            context["day"] = edition.rating_date.date
            context |= {"best": top(edition, SHOWN), "risers": risers(edition, SHOWN)}
    return render(request, "public/home.html", context)
