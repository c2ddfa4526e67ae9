"""Tables that other sites may show in a frame. No other address may be framed."""

from csp.decorators import csp_replace
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_exempt

from ratings.players.models import Club
from ratings.published.club_strength import Member, members_on
from ratings.published.list_lines import line_values, lines_from, listed, top
from ratings.published.lookups import all_lists, chosen_list, list_or_404, own_code
from ratings.published.published_list import list_in_force
from ratings.web.caching import View, revalidated
from ratings.web.language import in_asked_language
from ratings.web.parameters import number_in, text_in

USUAL_TOP, MOST_ROWS = 10, 500


def embeddable(view: View) -> View:
    """Let any site frame the view, which must hold no form and nothing of the visitor's."""
    anywhere = csp_replace({"frame-ancestors": None, "form-action": ["'none'"]})
    return anywhere(xframe_options_exempt(in_asked_language(revalidated(view))))


@embeddable
def club_frame(request: HttpRequest, code: str) -> HttpResponse:
    club, count = get_object_or_404(Club, code=code), _count(request)
    rating_list = chosen_list(request, all_lists())
    published = list_in_force(rating_list) if rating_list else None
    rows = _ranked(members_on(club, timezone.localdate(), published))
    if count:
        rows = [(rank, member) for rank, member in rows if rank and rank <= count]
    context = {"club": club, "rating_list": rating_list, "published": published, "rows": rows}
    return render(request, "public/frame.html", context)


@embeddable
def list_frame(request: HttpRequest, slug: str) -> HttpResponse:
    rating_list, count = list_or_404(slug), _count(request)
    published = list_in_force(rating_list)
    lines, code = [], ""
    if published and text_in(request, "whole"):
        lines = lines_from(line_values(listed(published))[: count or MOST_ROWS])
    elif published:
        code = own_code(request)
        lines = top(published, count or USUAL_TOP, code)
    rows = [(line.rank, line) for line in lines]
    context = {"rating_list": rating_list, "published": published, "rows": rows, "own_code": code}
    return render(request, "public/frame.html", context)


def _count(request: HttpRequest) -> int | None:
    count = number_in(request, "top")
    if count and count > MOST_ROWS:
        raise BadRequest("top")
    return count


def _ranked(members: list[Member]) -> list[tuple[int | None, Member]]:
    """Number the members, who come strongest first. Equal ratings share a rank."""
    ranks: dict[int, int] = {}
    return [
        (ranks.setdefault(member.rating, place) if member.rating else None, member)
        for place, member in enumerate(members, 1)
    ]
