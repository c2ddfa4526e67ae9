from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from ratings.players.models import Club
from ratings.players.search import search_clubs
from ratings.published.club_strength import members_on, public_memberships, strength_of
from ratings.published.lookups import all_lists, chosen_list
from ratings.published.published_list import list_in_force
from ratings.web.paging import Page
from ratings.web.parameters import day_in, text_in


def index(request: HttpRequest) -> HttpResponse:
    text, page = text_in(request, "q"), Page.asked_for(request)
    found = search_clubs(text) if text else None
    clubs = page.take(Club.objects.all() if found is None else found)
    memberships = public_memberships(timezone.localdate()).filter(club__in=clubs)
    sizes = dict(memberships.values_list("club").annotate(Count("pk")))
    rows = [(club, sizes.get(club.pk, 0)) for club in clubs]
    context = {"text": text, "clubs": rows, "page": page, "near": found and found.near}
    return render(request, "public/clubs.html", context)


def club_page(request: HttpRequest, code: str) -> HttpResponse:
    club, page = get_object_or_404(Club, code=code), Page.asked_for(request)
    day = day_in(request, "day") or timezone.localdate()
    lists = all_lists()
    rating_list = chosen_list(request, lists)
    published = list_in_force(rating_list, day) if rating_list else None
    members = members_on(club, day, published)
    context = {
        "club": club,
        "day": day,
        "lists": lists,
        "rating_list": rating_list,
        "published": published,
        "strength": strength_of(members),
        "members": page.take(members),
        "page": page,
    }
    return render(request, "public/club.html", context)
