from datetime import date
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from ratings.lists.compute.live import live_rating
from ratings.lists.models import Entry, RatingList
from ratings.players.models import Player
from ratings.players.search import search_players
from ratings.published.histories import entry_in, in_force
from ratings.published.lookups import chosen_list, edition_or_404, list_or_404, player_or_404
from ratings.published.pending import from_before_opening, pending_tournaments
from ratings.published.profiles import Profile, search_rows
from ratings.published.results import (
    Tally,
    by_colour,
    by_opponent,
    by_strength,
    head_to_head,
    results_of,
)
from ratings.published.sheets import name_sheet, published_sheet
from ratings.published.timeline import Timeline
from ratings.web.caching import View
from ratings.web.chart import history_chart
from ratings.web.parameters import day_in, text_in

RESULTS = 50
OPPONENTS = 15


def player_page(view: View) -> View:
    """Pass the view its player. A hidden one is a 404, and a merged id redirects."""

    @wraps(view)
    def answer(request: HttpRequest, member_id: str, **rest: Any) -> HttpResponseBase:
        player = player_or_404(member_id)
        if player.member_id != member_id and request.resolver_match:
            moved = {"member_id": player.member_id, **rest}
            name = request.resolver_match.view_name
            return redirect(reverse(name, kwargs=moved, query=request.GET))
        return view(request, player, **rest)

    return answer


def search(request: HttpRequest) -> HttpResponse:
    text = text_in(request, "q")
    players = search_players(text, limit=RESULTS + 1)
    context = {"text": text, "found": search_rows(players[:RESULTS]), "more": players[RESULTS:]}
    return render(request, "public/search.html", context)


@player_page
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    profile, rating_list = _profile(request, player)
    today, asked_day = timezone.localdate(), day_in(request, "day")
    history = profile.history_on(rating_list)
    official = in_force(history, today)
    entries = Entry.objects.select_related("edition__rating_date__rating_list__category")
    context = {
        "profile": profile,
        "rating_list": rating_list,
        "standings": profile.standings(today),
        "live": live_rating(rating_list, player),
        "history": history[::-1],
        "chart": history_chart([(each.day, each.rating) for each in history if each.day <= today]),
        "official": official,
        "sheet": official and published_sheet(entries.get(pk=official.entry)),
        "today": today,
        "asked_day": asked_day,
    }
    if asked_day:
        context["then"] = in_force(history, asked_day)
        coming = rating_list.calendar.after(history[-1].day) if history else date.max
        context["then_unsettled"] = asked_day >= coming
    return render(request, "public/player.html", context)


@player_page
def sheet(request: HttpRequest, player: Player, slug: str, day: date) -> HttpResponse:
    timeline = Timeline(list_or_404(slug))
    edition = edition_or_404(request, timeline.rating_list, day)
    entry = entry_in(edition, player)
    if entry is None:
        raise Http404
    profile = Profile.of(player)
    days = [published.day for published in profile.history_on(timeline.rating_list)]
    context = timeline.context_for(edition) | {
        "profile": profile,
        "entry": entry,
        "sheet": published_sheet(entry),
        "earlier": max((each for each in days if each < day), default=None),
        "later": min((each for each in days if each > day), default=None),
    }
    return render(request, "public/sheet.html", context)


@player_page
def live(request: HttpRequest, player: Player) -> HttpResponse:
    profile, rating_list = _profile(request, player)
    rating = live_rating(rating_list, player)
    named = name_sheet(rating.sheet, rating.old, rating.new) if rating else None
    context = {
        "profile": profile,
        "rating_list": rating_list,
        "live": rating,
        "sheet": named,
        "official": in_force(profile.history_on(rating_list), timezone.localdate()),
        "before_opening": from_before_opening(player, rating_list),
        **pending_tournaments(player, rating_list, named)._asdict(),
    }
    return render(request, "public/live.html", context)


@player_page
def results(request: HttpRequest, player: Player) -> HttpResponse:
    profile, rating_list = _profile(request, player)
    games = results_of(player, rating_list, profile.history_on(rating_list))
    opponents, against = by_opponent(games), text_in(request, "against")
    context = {
        "profile": profile,
        "rating_list": rating_list,
        "overall": Tally.of(games),
        "before_opening": Tally.of(game for game in games if game.before_opening).games,
        "colours": by_colour(games),
        "bands": by_strength(games),
        "opponents": opponents[:OPPONENTS],
        "against": against,
        "meetings": head_to_head(games, against),
    }
    return render(request, "public/results.html", context)


def _profile(request: HttpRequest, player: Player) -> tuple[Profile, RatingList]:
    profile = Profile.of(player)
    rating_list = chosen_list(request, profile.lists)
    if rating_list is None:
        raise Http404
    return profile, rating_list
