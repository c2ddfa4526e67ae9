from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, Subquery, Value
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.members.club_import import ClubImportPages
from ratings.desk.admin.members.finding import tell_if_near
from ratings.desk.admin.officer_admin import link_to_list
from ratings.players.models import Club, Membership, Player
from ratings.players.search import search_clubs


@admin.register(Club)
class ClubAdmin(ClubImportPages):
    list_display = ["code", "name", "place", "region", "members"]
    list_display_links = ["code", "name"]
    search_fields = ["code", "name", "place", "region"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if not search_term.strip():
            return queryset, False
        found = search_clubs(search_term)
        fitting = Q(pk__in=[club.pk for club in found])
        if found.near:
            tell_if_near(request, search_term, found)
            return queryset.filter(fitting).annotate(is_near=Value(True)), False
        return queryset.filter(fitting | Q(code__icontains=search_term.strip())), False

    def get_queryset(self, request: HttpRequest) -> Any:
        today = Membership.objects.on(timezone.localdate()).filter(
            player__merged_into=None, player__erased=False
        )
        counted = today.filter(club=OuterRef("pk")).values("club").annotate(count=Count("id"))
        return (
            super().get_queryset(request).annotate(member_count=Subquery(counted.values("count")))
        )

    @admin.display(description=_("members today"))
    def members(self, club: Any) -> str:
        return link_to_list(Player, club.member_count or 0, club=club.pk, state="member")
