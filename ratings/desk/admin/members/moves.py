"""The pages for a dated transfer, lapse or return."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.forms import autocomplete
from ratings.desk.kit.pages import tell, user_of
from ratings.lists.dates import first_open_day
from ratings.players import memberships
from ratings.players.models import Membership, Player
from ratings.web.forms import DayField
from ratings.web.lacks import Lacks
from ratings.words import Message

PERMISSION = "players.change_membership"


class LapseForm(forms.Form):
    day = DayField(label=_("First day without membership"))


class TransferForm(forms.Form):
    club = autocomplete(Membership, "club", label=_("New club"))
    day = DayField(label=_("First day in that club"))


class ReturnForm(forms.Form):
    club = autocomplete(Membership, "club", label=_("Club"), required=False)
    day = DayField(label=_("First day as a member again"))


def in_use(player: Player) -> bool:
    return not (player.erased or player.merged_into_id)


def _stays_member(player: Player) -> bool:
    return in_use(player) and player.memberships.not_ended_before(timezone.localdate()).exists()


def _may_transfer(player: Player) -> bool:
    return _stays_member(player) and not Lacks().clubs


def _has_left(player: Player) -> bool:
    return in_use(player) and not player.memberships.filter(end=None).exists()


class MembershipPages(DeskAdmin):
    @Page("<pk>/transfer/", PERMISSION, _("Transfer"), _may_transfer)
    def transfer(self, request: HttpRequest, player: Player) -> FormPage:
        return self._dated(request, player, TransferForm, memberships.transfer)

    @Page("<pk>/lapse/", PERMISSION, _("End membership"), _stays_member)
    def lapse(self, request: HttpRequest, player: Player) -> FormPage:
        return self._dated(request, player, LapseForm, memberships.lapse)

    @Page("<pk>/return/", PERMISSION, _("Record a return"), _has_left)
    def rejoin(self, request: HttpRequest, player: Player) -> FormPage:
        last = player.memberships.exclude(end=None).order_by("end").last()
        club = last and last.club_id
        return self._dated(request, player, ReturnForm, memberships.rejoin, club=club)

    def _dated(
        self,
        request: HttpRequest,
        player: Player,
        form: type[forms.Form],
        move: Callable[..., Message],
        **initial: Any,
    ) -> FormPage:
        open_day = first_open_day()

        def act(data: dict[str, Any]) -> Message:
            done = move(player, by=user_of(request), **data)
            if data["day"] < open_day:
                tell(request, memberships.BACKDATED, messages.WARNING)
            return done

        return FormPage(
            form,
            act,
            initial={"day": max(open_day, timezone.localdate()), **initial},
            intro=_("Someone who leaves keeps their rating, and has it again when they return.")
            if Lacks().clubs
            else _(
                "Each list shows the members and clubs of its own date. "
                "Someone who leaves keeps their rating, and has it again when they return."
            ),
        )
