"""Admin pages for participants, byes, spellings and categories."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.members.finding import PlayerSearchAdmin
from ratings.desk.admin.officer_admin import changed
from ratings.desk.admin.review.games import sides_found
from ratings.desk.jobs.reports import has_rated_games
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page, ReadOnlyAdmin
from ratings.desk.kit.forms import NAMES_FIELDSET, autocomplete
from ratings.desk.kit.pages import user_of
from ratings.tournaments.amending import link_guest
from ratings.tournaments.models import Bye, Category, Participant, Spelling
from ratings.words import Message, say


class MemberForm(forms.Form):
    player = autocomplete(Participant, "player", label=_("Member"))


@admin.register(Participant)
class ParticipantAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "player", "tournament", "rating"]
    fields = ["name", "player", "tournament", "team", "rating", "fide_id", "federation"]
    list_select_related = ["player", "tournament"]
    search_fields = ["name"]
    search_help_text = _("A player's name or id, or a guest's whole name.")
    sortable_by = ()
    ordering = ["-id"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if search_term.strip():
            queryset &= sides_found(request, search_term)
        return queryset, False

    @Page(
        "<pk>/link/",
        "tournaments.change_participant",
        _("This guest is a member"),
        lambda participant: participant.player_id is None,
    )
    def link(self, request: HttpRequest, guest: Participant) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse | Message:
            if not link_guest(guest, data["player"], user_of(request)):
                return say("These games belonged to {player} already.", player=guest.player)
            message = say("These games now belong to {player}.", player=guest.player)
            return changed(request, message, guest, published=has_rated_games(guest.tournament_id))

        return FormPage(MemberForm, act, button=_("Link"))


@admin.register(Bye)
class ByeAdmin(ReadOnlyAdmin):
    list_display = fields = ("participant", "tournament", "round", "score")
    list_select_related = ["participant__player", "participant__tournament"]
    sortable_by = ()
    ordering = ["-id"]

    @admin.display(description=_("tournament"))
    def tournament(self, bye: Bye) -> Any:
        return bye.participant.tournament


@admin.register(Spelling)
class SpellingAdmin(PlayerSearchAdmin):
    """Remembered spellings. Deleting one makes later reports ask again who is meant."""

    forbidden = ("add", "change")
    list_display = fields = ("name_key", "player")
    list_select_related = ["player"]
    search_help_text = _("A player's name or id.")

    def history_subject(self, record: Spelling) -> Any:
        return record.player


@admin.register(Category)
class CategoryAdmin(DeskAdmin):
    list_display = ["name", "slug", "scoring"]
    fieldsets = [(None, {"fields": ["name", "slug", "scoring"]}), NAMES_FIELDSET]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Lock the scoring once a list uses the category, since its rules decide it."""
        return [] if obj is None else ["slug", "scoring"] if obj.lists.exists() else ["slug"]
