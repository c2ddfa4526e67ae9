"""The pages for erasing a player or a guest: ask, read the preview, tick, and confirm."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_lazy as _

from ratings.base.jobs import start_job
from ratings.base.models import Job
from ratings.desk.admin.members.erasure_lines import Lines
from ratings.desk.admin.members.moves import in_use
from ratings.desk.jobs.erasing import erase_approved, preview_erasure
from ratings.desk.kit.desk_admin import ButtonPage, DeskAdmin, FormPage, Page
from ratings.desk.kit.forms import ReasonForm
from ratings.desk.kit.pages import result_of, run_as_job, tell, tell_and_go, url_of, user_of
from ratings.members.erasing.person import check_erasable
from ratings.players.models import Player
from ratings.words import Refusal, say

PERMISSION = "players.erase_person"
FIRST_STEP: dict[str, Any] = {
    "button": _("Show the preview"),
    "intro": _(
        "Erasing removes a person's name and birth data for good. Their games stay, without a "
        "name, so nobody else's rating moves. You will first see all that would change."
    ),
}


class GuestForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200, help_text=_("Surname, given names"))


class ApprovalForm(ReasonForm):
    member_id = forms.CharField(label=_("To confirm, type the player's id"), max_length=32)
    fingerprint = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, is_guest: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_guest:
            del self.fields["member_id"]


class ErasePages(DeskAdmin):
    @Page("<pk>/erase/", PERMISSION, _("Erase"), in_use)
    def erase(self, request: HttpRequest, player: Player) -> FormPage | HttpResponse:
        try:
            check_erasable(player)
        except Refusal as refusal:
            return tell_and_go(request, refusal.cause, url_of(player), messages.WARNING)

        def act() -> HttpResponse:
            title = say("Preview of erasing player {id}", id=player.member_id)
            return run_as_job(request, preview_erasure, title, player=player.pk)

        return ButtonPage(act, title=_("Erase this person"), **FIRST_STEP)

    @Page("erase-guest/", PERMISSION, _("Erase a guest"))
    def erase_guest(self, request: HttpRequest) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            check_erasable(data["name"])
            title = say("Preview of erasing a guest")
            return run_as_job(request, preview_erasure, title, guest=data["name"])

        return FormPage(GuestForm, act, **FIRST_STEP)

    @Page("erasing/<int:job>/", PERMISSION)
    def erase_preview(self, request: HttpRequest, job: int) -> FormPage | HttpResponse:
        preview = result_of(preview_erasure, job)
        if (onward := _gone_on(request, preview)) or not preview.arguments:
            return onward or _no_longer_kept(request, self.list_url())
        result = preview.result
        player = Player.objects.filter(pk=preview.arguments.get("player", 0)).first()
        is_current = request.POST.get("fingerprint") == result["fingerprint"]
        if request.method == "POST" and not is_current:
            stale = say("That page was out of date, so nothing was erased. This one is not.")
            return tell_and_go(request, stale, request.path, messages.WARNING)
        sent = request.POST.getlist("ticked") if is_current else None
        lines = Lines(result["lines"], sent, user_of(request))
        return FormPage(
            partial(ApprovalForm, is_guest="guest" in preview.arguments),
            lambda data: _confirm(request, preview, player, data, lines),
            {"fingerprint": result["fingerprint"], "reason": result.get("reason", "")},
            "admin/desk/erase_preview.html",
            title=_("Preview of the erasure"),
            button=_("Erase for good"),
            danger=True,
            preview=result,
            player=player,
            namesakes=Player.objects.filter(pk__in=result["namesakes"]).order_by("pk"),
            lines=lines,
            **({"back": url_of(player)} if player else {}),
        )


def _confirm(
    request: HttpRequest, preview: Job, player: Player | None, data: dict[str, Any], lines: Lines
) -> HttpResponse:
    locked = Job.objects.select_for_update().get(pk=preview.pk)  # Pressing twice starts it once.
    if (onward := _gone_on(request, locked)) or locked.result != preview.result:
        return onward or HttpResponseRedirect(request.path)
    if player and data["member_id"] != player.member_id:
        raise Refusal(say("This player's id is {id}.", id=player.member_id))
    if "guest" in preview.arguments and not lines.ticked:
        raise Refusal(say("Nothing was ticked, so nothing was erased."))
    title = say("Erasing player {id}", id=player.member_id) if player else say("Erasing a guest")
    approval = {"fingerprint": data["fingerprint"], "ticked": lines.ticked, "preview": preview.pk}
    job = start_job(
        erase_approved,
        title,
        user_of(request),
        reason=data["reason"],
        **preview.arguments | approval,
    )
    locked.result = (locked.result or {}) | {"confirmed": job.pk}
    locked.save(update_fields=["result"])
    return HttpResponseRedirect(url_of(job))


def _gone_on(request: HttpRequest, preview: Job) -> HttpResponse | None:
    """Lead to the erasure that this preview started, unless that failed and may be tried again."""
    started = Job.objects.filter(pk=(preview.result or {}).get("confirmed", 0))
    job = started.exclude(state=Job.State.FAILED).first()
    if job and request.method == "POST":
        again = say("This preview had been confirmed already. The ticks of that time were used.")
        tell(request, again, messages.WARNING)
    return HttpResponseRedirect(url_of(job)) if job else None


def _no_longer_kept(request: HttpRequest, url: str) -> HttpResponse:
    gone = say("This preview is no longer kept, and it erased nothing. Start again.")
    return tell_and_go(request, gone, url, messages.WARNING)
