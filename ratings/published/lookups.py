"""Finds the player or list that a URL names. Anything unpublished is a 404."""

from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from ratings.base.bulk import fixed_records
from ratings.base.models import Federation
from ratings.lists.models import RatingList
from ratings.players.merged_records import surviving
from ratings.players.models import Player
from ratings.players.privacy import shown
from ratings.published.published_list import PublishedList, list_in_force, list_on
from ratings.web.parameters import number_in, text_in
from ratings.words import Refusal


def all_lists() -> list[RatingList]:
    return list(RatingList.objects.select_related("category"))


def player_or_404(member_id: str) -> Player:
    """Return the player with that id, following merges. A hidden player is a 404."""
    player = surviving(get_object_or_404(Player, member_id=member_id))
    if shown(player).anonymous:
        raise Http404
    return player


def list_or_404(slug: str) -> RatingList:
    if not (found := fixed_records(RatingList, _with_slug, slug)):
        raise Http404
    return found[0]


def _with_slug(slug: str) -> QuerySet[RatingList]:
    return RatingList.objects.filter(slug=slug).order_by()


def chosen_list(request: HttpRequest, offered: Sequence[RatingList]) -> RatingList | None:
    """Return the list named in `?list=`, or else the first."""
    slug = text_in(request, "list")
    chosen = next((each for each in offered if slug in ("", each.slug)), None)
    if slug and chosen is None:
        raise Http404
    return chosen


def published_or_404(
    request: HttpRequest, rating_list: RatingList, day: date | None
) -> PublishedList:
    """Return the list of that date, in the edition that `?edition=` names. No day means today's."""
    number = number_in(request, "edition")
    if day is None:
        if (official := list_in_force(rating_list)) is None:
            raise Http404
        if number is None:
            return official
        day = official.day
    try:
        return list_on(rating_list, day, number)
    except Refusal as refusal:
        raise Http404 from refusal


def own_code(request: HttpRequest) -> str:
    """Return the federation's code, or "" if it has none or the reader asks for everyone."""
    return "" if text_in(request, "everyone") else Federation.load().country
