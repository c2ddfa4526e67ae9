from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from ratings.players.models import Club
from ratings.published.club_strength import members_on, public_memberships, strength_of
from ratings.published.lookups import all_lists, chosen_list
from ratings.published.published_list import list_in_force
from ratings.web.paging import Page
from ratings.web.parameters import day_in, text_in


def index(request: HttpRequest) -> HttpResponse:
    text, page = text_in(request, "q"), Page.asked_for(request)
    fitting = Q(code=text) | Q(name__icontains=text) | Q(place__icontains=text)
    fitting |= Q(region__icontains=text)
    clubs = page.take(Club.objects.filter(fitting))
    memberships = public_memberships(timezone.localdate()).filter(club__in=clubs)
    sizes = dict(memberships.values_list("club").annotate(Count("pk")))
    rows = [(club, sizes.get(club.pk, 0)) for club in clubs]
    return render(request, "public/clubs.html", {"text": text, "clubs": rows, "page": page})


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
