"""The pages for erasing a player or a guest."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.members.moves import in_use
from ratings.desk.jobs.members import erase
from ratings.desk.kit import DeskAdmin, ReasonForm, page, run_as_job
from ratings.players.models import Player
from ratings.words import Refusal, say

PERMISSION = "players.erase_person"
WHAT_HAPPENS = _(
    "This removes the person's name and birth data everywhere, history included, and deletes "
    "every uploaded file that names them. Their games stay, without a name, so nobody else's "
    "rating moves. It cannot be undone."
)


class EraseForm(ReasonForm):
    member_id = forms.CharField(label=_("To confirm, type the player's id"), max_length=32)


class EraseGuestForm(ReasonForm):
    name = forms.CharField(label=_("Name"), max_length=200, help_text=_("Surname, given names"))
    field_order = ["name", "reason"]


class ErasePages(DeskAdmin):
    @page("<pk>/erase/", PERMISSION, _("Erase"), in_use)
    def erase(self, request: HttpRequest, player: Player) -> HttpResponse:
        def act(data: dict[str, Any]) -> HttpResponse:
            if data["member_id"] != player.member_id:
                raise Refusal(say("This player's id is {id}.", id=player.member_id))
            title = say("Erasing player {id}", id=player.member_id)
            return run_as_job(request, erase, title, player=player.pk, reason=data["reason"])

        return self._erasing_page(request, EraseForm, act, _("Erase this person"), record=player)

    @page("erase-guest/", PERMISSION, _("Erase a guest"))
    def erase_guest(self, request: HttpRequest) -> HttpResponse:
        def act(data: dict[str, Any]) -> HttpResponse:
            title = say("Erasing a guest")
            return run_as_job(request, erase, title, guest=data["name"], reason=data["reason"])

        return self._erasing_page(request, EraseGuestForm, act, _("Erase a guest"))

    def _erasing_page(
        self, request: HttpRequest, form: Any, act: Any, title: Any, **more: Any
    ) -> HttpResponse:
        button = _("Erase for good")
        return self.form_page(
            request, form, act, title=title, button=button, intro=WHAT_HAPPENS, danger=True, **more
        )
