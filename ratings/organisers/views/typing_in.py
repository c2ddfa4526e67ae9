"""Typing results in, with the search for players."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext

from ratings.base.forms import refusals_on
from ratings.organisers.access import changing_report, for_senders, signed_in
from ratings.organisers.finding_players import as_candidates, club_players, find_players
from ratings.organisers.forms.typed import TypedResults, typed_before
from ratings.organisers.steps import was_typed
from ratings.organisers.uploads import discard_draft, take_file
from ratings.organisers.views.uploading import asked_tournament, onward
from ratings.public.parameters import text_in
from ratings.reports.receiving import TYPED_FILE
from ratings.tournaments.models import Category, Report


@for_senders
def type_in(request: HttpRequest) -> HttpResponse:
    tournament = asked_tournament(request)
    categories = [tournament.category] if tournament else list(Category.objects.all())
    if not categories:
        raise Http404
    by_slug = {each.slug: each for each in categories}
    category = by_slug.get(text_in(request, "category") or "standard", categories[0])
    initial = {"day": timezone.localdate(), "name": tournament.name if tournament else ""}
    typed = TypedResults(category, request.POST, initial)
    step = _take(request, typed, tournament=tournament, partial=True)
    return step or _page(request, typed, categories)


@changing_report
def retype(request: HttpRequest, report: Report) -> HttpResponse:
    """The corrected results make a new version, or take a draft's place."""
    if not was_typed(report) or report.category is None:
        raise Http404
    typed = TypedResults(report.category, request.POST or typed_before(report, report.category), {})
    if step := _take(request, typed, tournament=report.tournament, partial=report.partial):
        discard_draft(report.pk, signed_in(request))
    return step or _page(request, typed, [])


def _take(request: HttpRequest, typed: TypedResults, **wishes: Any) -> HttpResponse | None:
    if typed.is_valid():
        with refusals_on(typed.evening):
            table, user = typed.as_csv(), signed_in(request)
            return onward(take_file(TYPED_FILE, table, user, category=typed.category, **wishes))
    return None


def _page(request: HttpRequest, typed: TypedResults, categories: list[Category]) -> HttpResponse:
    context = {
        "typed": typed,
        "category": typed.category,
        "categories": categories,
        "club_players": club_players(signed_in(request)),
    }
    return render(request, "organisers/type_in.html", context)


@for_senders
def offer_players(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    found = find_players(text_in(request, "q"), user)
    players = [player for player in found if user.is_staff or not player.hidden]
    offers = []
    for player, each in zip(players, as_candidates(players, text_in(request, "in")), strict=True):
        facts = [each.club, player.birth_year, each.rating]
        facts += [] if each.is_member else [gettext("lapsed")]
        offers.append({"value": str(player), "about": " · ".join(map(str, filter(None, facts)))})
    return JsonResponse({"players": offers})
