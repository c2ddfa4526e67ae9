from datetime import date, datetime
from functools import lru_cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from ratings.base.remembering import remembering
from ratings.lists.compute.differences import EntryDifference, differences
from ratings.lists.deadlines import deadline_to_show
from ratings.lists.models import Edition
from ratings.public.list_rows import rows_context
from ratings.published.list_lines import TOP_LISTS, risers, top
from ratings.published.lookups import (
    all_lists,
    chosen_list,
    list_or_404,
    own_code,
    published_or_404,
)
from ratings.published.people import shown_players
from ratings.published.published_list import latest_lists, list_in_force
from ratings.published.templatetags.holds import held_date
from ratings.published.timeline import Timeline
from ratings.published.tournament_states import public_tournaments, with_states
from ratings.published.years import year_choice
from ratings.web.caching import revalidated
from ratings.web.chart import class_bars
from ratings.web.paging import Page

ON_HOME_PAGE, TOP = 10, 50


@remembering()
def home(request: HttpRequest) -> HttpResponse:
    lists = all_lists()
    begun = public_tournaments().filter(start__lte=timezone.localdate(), void_reason="")
    context: dict[str, object] = {"lists": lists, "tournaments": with_states(begun[:ON_HOME_PAGE])}
    if rating_list := chosen_list(request, lists):
        coming = Timeline(rating_list).coming
        context |= {"rating_list": rating_list, "coming": coming}
        context["deadline"] = deadline_to_show(rating_list, coming)
        if published := list_in_force(rating_list):
            context["day"] = published.day
            context["own_code"] = code = own_code(request)
            context["best"] = top(published, ON_HOME_PAGE, code)
            context["risers"] = risers(published, ON_HOME_PAGE, code)
    return render(request, "public/home.html", context)


def index(request: HttpRequest) -> HttpResponse:
    lists = [(each, list_in_force(each), Timeline(each).coming) for each in all_lists()]
    return render(request, "public/lists.html", {"lists": lists})


@revalidated
@remembering()
def edition_page(request: HttpRequest, slug: str, day: date | None = None) -> HttpResponse:
    timeline = Timeline(list_or_404(slug))
    day = day or timeline.official or timeline.early
    if day is None:
        context = {"rating_list": timeline.rating_list, "timeline": timeline}
        return render(request, "public/list_unpublished.html", context)
    try:
        published = published_or_404(request, timeline.rating_list, day)
    except Http404:
        if day in timeline.days or held_date(timeline.rating_list) != day:
            raise
        # Still a 404, so that a program that waits for the list does not take this for it.
        held = {"rating_list": timeline.rating_list, "held": day}
        return render(request, "public/list_held.html", held, status=404)
    shown: dict[str, Any] = timeline.context_for(published) | rows_context(request, published)
    within = shown["table"].totals(shown["page"], shown["lines"])
    totals = within or published.totals
    query = "&".join(filter(None, [shown["edition_query"].lstrip("?"), shown["choices"]]))
    shown |= {
        "totals": totals,
        "totals_are_of_whole": shown["filter"].in_use and not within,
        "bars": class_bars(totals["classes"]),
        "file_query": query and f"?{query}",
    }
    return render(request, "public/list.html", shown)


@revalidated
@remembering()
def top_lists(request: HttpRequest, slug: str, day: date) -> HttpResponse:
    timeline = Timeline(list_or_404(slug))
    published = published_or_404(request, timeline.rating_list, day)
    code = own_code(request)
    tops = [
        (name, each, top(published, TOP, code, **each.filters)) for name, each in TOP_LISTS.items()
    ]
    context = timeline.context_for(published) | {"tops": tops, "count": TOP, "own_code": code}
    return render(request, "public/list_top.html", context)


@revalidated
def dates(request: HttpRequest, slug: str) -> HttpResponse:
    timeline, page = Timeline(list_or_404(slug)), Page.asked_for(request)
    year, years = year_choice(request, timeline.days)
    found = page.take(
        latest_lists(timeline.rating_list, page.before + page.size + 1, year, brief=True)
    )
    context = {
        "rating_list": timeline.rating_list,
        "timeline": timeline,
        "rows": [(each, timeline.query_for(each)) for each in found],
        "official": timeline.official,
        "early": timeline.early,
        "year": year,
        "years": years,
        "page": page,
    }
    return render(request, "public/list_dates.html", context)


@revalidated
def difference(request: HttpRequest, slug: str, day: date) -> HttpResponse:
    timeline, page = Timeline(list_or_404(slug)), Page.asked_for(request)
    published = published_or_404(request, timeline.rating_list, day)
    edition = published.edition
    if edition is None or edition.number == 1:
        raise Http404
    found = _differences(edition, edition.computed_at)
    on_page = page.take(found)
    people = shown_players(each.player for each in on_page)
    rows = [(people[each.player], each) for each in on_page]
    context = timeline.context_for(published) | {"rows": rows, "count": len(found), "page": page}
    return render(request, "public/list_difference.html", context)


@lru_cache(maxsize=8)
def _differences(edition: Edition, computed_at: datetime) -> list[EntryDifference]:
    """Cache the comparison of two whole editions. `computed_at` tells restored databases apart."""
    return differences(edition)
