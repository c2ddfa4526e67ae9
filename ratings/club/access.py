"""Who may open a club's own pages, and which list they work on."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from ratings.accounts.roles import has_staff_right, signed_in
from ratings.base.models import Federation
from ratings.lists.models import RatingList
from ratings.lists.settings.club_list import club_awaits_its_start, may_start_club
from ratings.tournaments.access import organiser_of
from ratings.web.parameters import text_in

View = Callable[..., HttpResponse]
TO_ENTER_RESULTS = ("tournaments.change_report", "players.import_players")
TO_START = (*TO_ENTER_RESULTS, "lists.change_ratinglist")


def for_starters(view: View) -> View:
    """Open the view while a club can start. Afterwards, a club is sent on to its evening."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if may_start_club():
            return _for_staff(view, TO_START)(request)
        _require_a_club()
        return redirect("evening")

    return never_cache(guarded)


def for_club_staff(view: View) -> View:
    """Pass the view the list that `?list=` names, or the first. A federation has no such page."""

    def with_list(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if club_awaits_its_start():
            return redirect("club_start")
        slug, lists = text_in(request, "list"), RatingList.objects.select_related("category")
        if (rating_list := (lists.filter(slug=slug) if slug else lists).first()) is None:
            raise Http404
        return view(request, rating_list, **arguments)

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        _require_a_club()
        return _for_staff(with_list, TO_ENTER_RESULTS)(request, **arguments)

    return never_cache(guarded)


def url_for(page: str, rating_list: RatingList, *args: int, **query: int) -> str:
    """Return the address of a club's page, which names the list only if there are several."""
    named: dict[str, Any] = {"list": rating_list.slug} if RatingList.objects.count() > 1 else {}
    return f"{reverse(page, args=args)}?{urlencode({**named, **query})}".rstrip("?")


def _require_a_club() -> None:
    if not Federation.load().is_club:
        raise Http404


def _for_staff(view: View, rights: tuple[str, ...]) -> View:
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        user = signed_in(request)
        if not all(has_staff_right(user, right) for right in rights):
            # Every page links here, and an organiser's results go by way of review.
            if request.method == "GET" and organiser_of(user):
                return redirect("upload")
            raise PermissionDenied
        return view(request, **arguments)

    return login_required(guarded)
