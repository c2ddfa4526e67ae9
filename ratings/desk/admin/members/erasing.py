"""The pages for erasing a player or a guest."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.members.moves import in_use
from ratings.desk.jobs.members import erase
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.forms import ReasonForm
from ratings.desk.kit.pages import run_as_job
from ratings.players.models import Player
from ratings.words import Refusal, say

PERMISSION = "players.erase_person"
WHAT_HAPPENS = _(
    "This removes the person's name and birth data everywhere, history included, and deletes "
    "every uploaded file that names them. Their games stay, without a name, so nobody else's "
    "rating moves. It cannot be undone."
)
ErasingPage = partial(FormPage, button=_("Erase for good"), intro=WHAT_HAPPENS, danger=True)


class EraseForm(ReasonForm):
    member_id = forms.CharField(label=_("To confirm, type the player's id"), max_length=32)


class EraseGuestForm(ReasonForm):
    name = forms.CharField(label=_("Name"), max_length=200, help_text=_("Surname, given names"))
    field_order = ["name", "reason"]


class ErasePages(DeskAdmin):
    @Page("<pk>/erase/", PERMISSION, _("Erase"), in_use)
    def erase(self, request: HttpRequest, player: Player) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            if data["member_id"] != player.member_id:
                raise Refusal(say("This player's id is {id}.", id=player.member_id))
            title = say("Erasing player {id}", id=player.member_id)
            return run_as_job(request, erase, title, player=player.pk, reason=data["reason"])

        return ErasingPage(EraseForm, act, title=_("Erase this person"))

    @Page("erase-guest/", PERMISSION, _("Erase a guest"))
    def erase_guest(self, request: HttpRequest) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            title = say("Erasing a guest")
            return run_as_job(request, erase, title, guest=data["name"], reason=data["reason"])

        return ErasingPage(EraseGuestForm, act)
