from datetime import date
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from ratings.base.remembering import remembering
from ratings.lists.compute.live import live_rating
from ratings.lists.dates import next_date
from ratings.lists.models import RatingList
from ratings.lists.openings import opening_date
from ratings.players.models import Player
from ratings.players.search import search_clubs, search_players
from ratings.published.careers import milestones, ratings_by_day, spans_for
from ratings.published.histories import (
    HistoryEntry,
    entry_in,
    in_force,
    last_by,
    with_opening_games,
)
from ratings.published.lookups import chosen_list, list_or_404, player_or_404, published_or_404
from ratings.published.pending import from_before_opening, pending_tournaments
from ratings.published.profiles import Profile, affiliation_on, search_rows
from ratings.published.results import best_wins, results_of
from ratings.published.sheets import name_sheet, sheet_for
from ratings.published.tallies import (
    Tally,
    by_colour,
    by_strength,
    frequent_opponents,
    head_to_head,
)
from ratings.published.timeline import Timeline
from ratings.published.years import MOST_WITHOUT_YEARS, year_choice
from ratings.web.caching import View
from ratings.web.chart import history_chart
from ratings.web.parameters import day_in, number_in, text_in

RESULTS = 50
OPPONENTS = 15


def player_page(view: View) -> View:
    """Pass the view its player. A hidden one is a 404, and a merged id redirects."""

    @wraps(view)
    @remembering()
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
    rows, exact = search_rows(players[:RESULTS]), len(players.exact)
    context = {"text": text, "exact": rows[:exact], "near": rows[exact:], "more": players[RESULTS:]}
    clubs = search_clubs(text).exact[:RESULTS] if text and not players else []
    return render(request, "public/search.html", context | {"clubs": clubs})


@player_page
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    profile, rating_list = _profile(request, player)
    today, asked_day = timezone.localdate(), day_in(request, "day")
    history = profile.history_on(rating_list)
    official = in_force(history, today)
    year, years = year_choice(request, [each.day for each in history])
    rows = [each for each in history if each.day.year == year] or history[-MOST_WITHOUT_YEARS:]
    context = {
        "profile": profile,
        "rating_list": rating_list,
        "standings": profile.standings(today),
        "live": live_rating(rating_list, player),
        "history": with_opening_games(rows[::-1], player, rating_list),
        "year": year,
        "years": years,
        "official": official,
        "sheet": official and sheet_for(official.stored(), player, history),
        "best_wins": best_wins(player, rating_list, history),
        "today": today,
        "asked_day": asked_day,
        **_career(request, rating_list, [each for each in history if each.day <= today]),
    }
    if asked_day:
        context["then"] = in_force(history, asked_day)
        context["club_then"] = affiliation_on(player, asked_day, rating_list).club
        context["last_by_then"] = last_by(history, asked_day)
        context["then_unsettled"] = asked_day >= next_date(rating_list)
    return render(request, "public/player.html", context)


def _career(
    request: HttpRequest, rating_list: RatingList, history: list[HistoryEntry]
) -> dict[str, object]:
    span = number_in(request, "span")
    moved_on = opening_date(rating_list) if history and history[0].is_past else None
    return {
        "chart": history_chart(ratings_by_day(history, span), moved_on),
        "span": span,
        "spans": spans_for(history),
        "moved_on": moved_on,
        "milestones": milestones(history),
    }


@player_page
def sheet(request: HttpRequest, player: Player, slug: str, day: date) -> HttpResponse:
    timeline = Timeline(list_or_404(slug))
    published = published_or_404(request, timeline.rating_list, day)
    entry = entry_in(published, player)
    if entry is None:
        raise Http404
    profile = Profile.of(player)
    history = profile.history_on(timeline.rating_list)
    days = [each.day for each in history]
    context = timeline.context_for(published) | {
        "profile": profile,
        "entry": entry,
        "sheet": sheet_for(entry, player, history),
        "earlier": max((each for each in days if each < day), default=None),
        "later": min((each for each in days if each > day), default=None),
    }
    return render(request, "public/sheet.html", context)


@player_page
def live(request: HttpRequest, player: Player) -> HttpResponse:
    profile, rating_list = _profile(request, player)
    rating = live_rating(rating_list, player)
    named = name_sheet(rating.sheet, rating.old, rating.new, rating.deviation) if rating else None
    history, today = profile.history_on(rating_list), timezone.localdate()
    context = {
        "profile": profile,
        "rating_list": rating_list,
        "live": rating,
        "sheet": named,
        "official": in_force(history, today),
        "early": [each for each in history if each.day > today],
        "before_opening": from_before_opening(player, rating_list),
        **pending_tournaments(player, rating_list, named)._asdict(),
    }
    return render(request, "public/live.html", context)


@player_page
def results(request: HttpRequest, player: Player) -> HttpResponse:
    profile, rating_list = _profile(request, player)
    games = results_of(player, rating_list, profile.entries_on(rating_list))
    against = text_in(request, "against")
    context = {
        "profile": profile,
        "rating_list": rating_list,
        "overall": Tally.of(games),
        "before_opening": Tally.of(game for game in games if game.before_opening).games,
        "colours": by_colour(games),
        "bands": by_strength(games),
        "opponents": frequent_opponents(games, OPPONENTS),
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
