from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Case, Q, When
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.locks import lock_records
from ratings.base.models import Federation
from ratings.desk.admin.members.comparing import with_memberships
from ratings.desk.admin.members.erasing import ErasePages
from ratings.desk.admin.members.finding import (
    SEARCH_HELP,
    ClubFilter,
    StateFilter,
    found_players,
    is_autocomplete,
)
from ratings.desk.admin.members.importing import ImportPages
from ratings.desk.admin.members.memberships import MembershipInline, OutsideRatingInline
from ratings.desk.admin.members.merging import MergePages
from ratings.desk.admin.members.moves import MembershipPages, in_use
from ratings.desk.admin.members.moving_games import MoveGamesPages
from ratings.desk.admin.officer_admin import link
from ratings.desk.autocomplete import marked_if_near
from ratings.desk.kit.pages import url_of
from ratings.formats.countries import country_code
from ratings.formats.parsing.cells import read_fide_id, read_id
from ratings.lists.models import Edition
from ratings.players.models import Membership, Player
from ratings.players.numbers import next_member_number
from ratings.players.privacy import shown
from ratings.words import Refusal, say


class PlayerForm(forms.ModelForm):
    """Cleans ids as the file readers do, so that typed and imported ids match."""

    class Meta:
        help_texts = {"member_id": _("It is part of the address of the player's pages.")}

    def clean_member_id(self) -> str:
        try:
            member_id = read_id(self.cleaned_data["member_id"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message.text(gettext)) from refusal
        if not member_id:
            raise forms.ValidationError(self.fields["member_id"].error_messages["required"])
        return member_id

    def clean_federation(self) -> str:
        text = self.cleaned_data["federation"]
        if code := country_code(text):
            return code
        if text.upper() not in ("", self.instance.federation.upper(), Federation.load().country):
            raise forms.ValidationError(gettext("Give the federation's code, such as NED."))
        return text

    def clean_fide_id(self) -> str:
        try:
            fide_id = read_fide_id(self.cleaned_data["fide_id"]) or ""
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message.text(gettext)) from refusal
        others = Player.objects.filter(fide_id=fide_id, merged_into=None).exclude(
            pk=self.instance.pk
        )
        if fide_id and fide_id != self.instance.fide_id and (holder := others.first()):
            cause = say(
                "{player} has this FIDE id. If they are one person, merge them.", player=holder
            )
            raise forms.ValidationError(cause.text(gettext))
        return fide_id


@admin.register(Player)
class PlayerAdmin(ErasePages, MergePages, MoveGamesPages, MembershipPages, ImportPages):
    form = PlayerForm
    inlines = [MembershipInline, OutsideRatingInline]
    list_display = ["full_name", "member_id", "birth_year", "club", "state"]
    list_filter = [StateFilter, ClubFilter]
    ordering = ["folded_name", "id"]
    sortable_by = ["full_name", "member_id"]
    search_fields = ["name"]
    search_help_text = SEARCH_HELP
    readonly_fields = ["survivor", "other_records"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj and obj.erased:
            return ["member_id", "erased"]
        return [
            *(["survivor"] if obj and obj.merged_into_id else []),
            *("member_id", "name", "birth_year", "sex", "federation", "title", "fide_id", "hidden"),
            *(["other_records"] if obj and obj.merged_records.exists() else []),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        number = {"member_id": str(next_member_number())}
        return {**number, **super().get_changeform_initial_data(request)}

    def get_queryset(self, request: HttpRequest) -> Any:
        return with_memberships(super().get_queryset(request))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if is_autocomplete(request):
            queryset = queryset.filter(merged_into=None, erased=False)
        if not search_term.strip():
            return queryset, False
        keys = found_players(search_term)
        queryset = queryset.filter(pk__in=keys)
        if keys.near:
            queryset = queryset.annotate(is_near=Q(pk__in=keys.near))
        if keys and "o" not in request.GET:
            queryset = queryset.order_by(
                Case(*(When(pk=key, then=at) for at, key in enumerate(keys)))
            )
        return queryset, False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and (obj is None or in_use(obj))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Allow deleting only a record that is in no list and no tournament."""
        return super().has_delete_permission(request, obj) and (
            obj is None
            or (in_use(obj) and not obj.participations.exists() and not _was_listed(obj))
        )

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST":
            lock_records()
        return super().get_form(request, *args, **kwargs)

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        if obj and obj.pk and not shown(obj).anonymous:
            return reverse("player", args=[obj.member_id])
        return None

    @admin.display(description=_("name"), ordering="folded_name")
    def full_name(self, player: Player) -> str:
        return marked_if_near(player.name or gettext("Erased"), player)

    @admin.display(description=_("club"))
    def club(self, player: Any) -> Any:
        membership = _present(player) or next(reversed(player.all_memberships), None)
        return membership and membership.club

    @admin.display(description=_("state"))
    def state(self, player: Player) -> str:
        if not in_use(player):
            return gettext("erased") if player.erased else gettext("merged")
        state = gettext("member") if _present(player) else gettext("not a member")
        return f"{state}, {gettext('hidden')}" if player.hidden else state

    @admin.display(description=_("merged into"))
    def survivor(self, player: Any) -> str:
        return link(player.merged_into)

    @admin.display(description=_("merged records"))
    def other_records(self, player: Player) -> str:
        links = ((url_of(record), record) for record in player.merged_records.all())
        return format_html_join(", ", '<a href="{}">{}</a>', links)


def _present(player: Any) -> Membership | None:
    today = timezone.localdate()
    current = (m for m in player.all_memberships if (m.start or today) <= today <= (m.end or today))
    return next(current, None)


def _was_listed(player: Player) -> bool:
    return player.entries.filter(edition__in=Edition.objects.values("pk")).exists()
