from datetime import date

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Router

from ratings.api import answers, schemas
from ratings.api.answers import Json, Number
from ratings.players.models import Club
from ratings.published.club_strength import members_on
from ratings.published.lookups import list_or_404
from ratings.published.published_list import list_in_force
from ratings.web.paging import Page

router = Router(tags=["clubs"], by_alias=True)


@router.get("/", response=schemas.Paged[schemas.ClubDetail])
def clubs(request: HttpRequest, page: Number = 1) -> Json:
    asked = Page(page)
    return answers.paged(
        request, asked, filter(None, map(answers.club, asked.take(Club.objects.all())))
    )


@router.get("/{slug:id}/", response=schemas.ClubDetail)
def club(request: HttpRequest, id: str) -> Json | None:
    return answers.club(get_object_or_404(Club, code=id))


@router.get("/{slug:id}/members/{slug:slug}/", response=schemas.Paged[schemas.ClubMember])
def members(
    request: HttpRequest, id: str, slug: str, day: date | None = None, page: Number = 1
) -> Json:
    """On that day, or today, with their ratings on that list. The strongest first."""
    day, asked = day or timezone.localdate(), Page(page)
    published = list_in_force(list_or_404(slug), day)
    found = asked.take(members_on(get_object_or_404(Club, code=id), day, published))
    results = (
        each._asdict()
        | {"player": answers.person(each.player)}
        | answers.uncertainty(each.rating, each.deviation)
        for each in found
    )
    return answers.paged(request, asked, results)
