from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ratings.desk.kit import DeskAdmin
from ratings.players.models import Club, Membership


@admin.register(Club)
class ClubAdmin(DeskAdmin):
    list_display = ["code", "name", "place", "members"]
    list_display_links = ["code", "name"]
    search_fields = ["code", "name", "place"]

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
        url = reverse("admin:players_player_changelist", query={"club": club.pk, "state": "member"})
        return format_html('<a href="{}">{}</a>', url, club.member_count or 0)
