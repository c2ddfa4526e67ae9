"""Search and filter players, using only indexes."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.desk.kit.desk_admin import DeskAdmin
from ratings.desk.kit.pages import tell
from ratings.names.sifting import Found
from ratings.players.models import Club, Membership, Player
from ratings.players.search import search_players
from ratings.words import say

MOST_FOUND = 100
SEARCH_HELP = _("A name in either order, an id or a FIDE id. It shows the best 100 matches.")


def found_players(text: str) -> Found[int]:
    """Return the ids of the best matches. A merged or erased record is found only by its id."""
    found = search_players(text, MOST_FOUND, public=False)
    by_id = Player.objects.filter(member_id=text.replace("\0", "").strip())
    return Found((each.pk for each in [*found.exact, *by_id]), (each.pk for each in found.near))


def found_player_ids(request: HttpRequest, text: str) -> list[int]:
    """Return the exact matches, or else the near ones, and then tell the user so."""
    found = found_players(text)
    if not found.exact:
        tell_if_near(request, text, found)
    return found.exact or found.near


def tell_if_near(request: HttpRequest, text: str, found: Found[Any]) -> None:
    if found.near and not is_autocomplete(request):
        near = say("Nothing matches “{text}” exactly. These names are similar.", text=text)
        tell(request, near, messages.WARNING)


def is_autocomplete(request: HttpRequest) -> bool:
    return bool(request.resolver_match and request.resolver_match.url_name == "autocomplete")


class PlayerSearchAdmin(DeskAdmin):
    """A base for rows that are searched by their player, and listed newest first."""

    search_fields = ["player__name"]
    search_help_text = SEARCH_HELP
    ordering = ["-id"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if search_term.strip():
            queryset = queryset.filter(player__in=found_player_ids(request, search_term))
        return queryset, False


def _today() -> Any:
    return Membership.objects.on(timezone.localdate()).filter(player=OuterRef("pk"))


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("member", _("member")),
            ("lapsed", _("not a member")),
            ("hidden", _("hidden")),
            ("merged", _("merged")),
            ("erased", _("erased")),
        ]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        in_use = Q(merged_into=None, erased=False)
        conditions = {
            "member": in_use & Exists(_today()),
            "lapsed": in_use & ~Exists(_today()),
            "hidden": Q(hidden=True),
            "merged": Q(pk__in=Player.objects.filter(merged_into__isnull=False)),
            "erased": Q(erased=True),
        }
        return queryset.filter(conditions.get(self.value() or "", Q()))


class ClubFilter(admin.SimpleListFilter):
    """Filters by club. It lists only the chosen one, as there may be thousands."""

    title = _("club")
    parameter_name = "club"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        key = self.value() or ""
        chosen = Club.objects.filter(pk=int(key)) if key.isdecimal() and len(key) < 10 else []
        return [(str(club.pk), str(club)) for club in chosen]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        members = Membership.objects.on(timezone.localdate()).filter(club=int(self.value() or 0))
        return queryset.filter(pk__in=members.values("player"))
