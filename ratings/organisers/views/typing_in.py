"""Typing results in, with the search for players."""

from collections.abc import Collection
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from ratings.accounts.roles import signed_in
from ratings.organisers.access import View, for_senders, with_changeable_report
from ratings.organisers.finding_players import as_candidates, club_players, find_players
from ratings.organisers.forms.typed import UNCHECKED, TypedResults, typed_before
from ratings.organisers.uploads import take_file
from ratings.organisers.views.uploading import asked_tournament, onward
from ratings.players.models import Player
from ratings.reports.correcting import latest_correction
from ratings.tournaments.models import Category, Report
from ratings.tournaments.models.report import TYPED_FILE
from ratings.web.forms import refusals_on
from ratings.web.parameters import text_in

KEPT_TYPING = "typed_before_signing_in"
MOST_KEPT_BYTES = 100_000


def keeping_typed_rows(view: View) -> View:
    """Keep what was typed while the user signs in again, if their session has expired."""

    @wraps(view)
    def keeping(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "POST" and not request.user.is_authenticated:
            rows = request.POST.urlencode()
            if len(rows) <= MOST_KEPT_BYTES:
                request.session[KEPT_TYPING] = [request.get_full_path(), rows]
        return view(request, **arguments)

    return keeping


def _typed_so_far(request: HttpRequest) -> QueryDict:
    """Return the form as it was posted, now or just before signing in."""
    path, rows = request.session.pop(KEPT_TYPING, ("", ""))
    if request.POST or path != request.get_full_path():
        return request.POST
    messages.info(
        request, gettext("You had been signed out. This is what you typed: send it again.")
    )
    return QueryDict(f"{rows}&{UNCHECKED}=")


@keeping_typed_rows
@for_senders
def type_in(request: HttpRequest) -> HttpResponse:
    tournament = asked_tournament(request)
    categories = [tournament.category] if tournament else list(Category.objects.all())
    if not categories:
        raise Http404
    by_slug = {each.slug: each for each in categories}
    category = by_slug.get(text_in(request, "category") or "standard", categories[0])
    initial = {"day": timezone.localdate(), "name": tournament.name if tournament else ""}
    typed = TypedResults(category, _typed_so_far(request), initial)
    step = _take(request, typed, tournament=tournament)
    return step or _page(request, typed, categories)


@keeping_typed_rows
@with_changeable_report
def retype(request: HttpRequest, report: Report) -> HttpResponse:
    """Edit the games of a report that was typed in. A draft is simply replaced."""
    if not report.was_typed or report.category is None:
        raise Http404
    if request.method == "GET" and (latest := latest_correction(report)) != report:
        messages.info(request, gettext("These results have been corrected before. This is how."))
        return redirect("retype" if latest.was_typed else "report", latest.pk)
    sent = _typed_so_far(request) or typed_before(report, report.category)
    typed = TypedResults(report.category, sent, {})
    return _take(request, typed, instead=report) or _page(request, typed, [], report)


def _take(request: HttpRequest, typed: TypedResults, **options: Any) -> HttpResponse | None:
    if typed.is_valid():
        with refusals_on(typed.evening):
            table, user = typed.as_csv(), signed_in(request)
            return onward(take_file(TYPED_FILE, table, user, category=typed.category, **options))
    return None


def _page(
    request: HttpRequest,
    typed: TypedResults,
    categories: list[Category],
    corrected: Report | None = None,
) -> HttpResponse:
    context = {
        "corrected": corrected,
        "typed": typed,
        "category": typed.category,
        "categories": categories,
        "offers": _offers(club_players(signed_in(request)), typed.category.slug),
    }
    return render(request, "organisers/type_in.html", context)


@for_senders
def offer_players(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    found = find_players(text_in(request, "q"), user)
    players = [player for player in found if user.is_staff or not player.hidden]
    return JsonResponse({"players": _offers(players, text_in(request, "in"), found.near)})


def _offers(
    players: list[Player], category: str, near: Collection[Player] = ()
) -> list[dict[str, str]]:
    """Describe each player with the club, birth year and rating that tell namesakes apart."""
    offers = []
    for player, each in zip(players, as_candidates(players, category), strict=True):
        facts = [each.club, player.birth_year, each.rating]
        facts += [] if each.is_member else [gettext("lapsed")]
        facts += [gettext("similar name")] if player in near else []
        offers.append({"value": str(player), "about": " · ".join(map(str, filter(None, facts)))})
    return offers
