"""The pages for corrections and for verifying."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.officer_admin import MAY_PUBLISH
from ratings.desk.jobs.corrections import (
    check_for_corrections,
    convert_again,
    publish_all_corrections,
    start_check,
    verify_editions,
)
from ratings.desk.kit.desk_admin import ButtonPage, DeskAdmin, FormPage, Page
from ratings.desk.kit.forms import ReasonForm
from ratings.desk.kit.pages import result_of, run_as_job, url_of, user_of
from ratings.desk.pending_corrections import correction_status
from ratings.lists.compute.differences import EntryDifference, EntryFigures
from ratings.players.models import Club, Player
from ratings.words import say

VIEW = "lists.view_edition"


class PublishForm(ReasonForm):
    check = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=2**31 - 1)
    """The job whose findings the officer saw."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].help_text = _("Everyone can read it beside the corrected lists.")


class CorrectionPages(DeskAdmin):
    @Page("corrections/", VIEW, _("Corrections"))
    def corrections(self, request: HttpRequest) -> HttpResponse:
        return self._corrections_page(request)

    @Page("corrections/publish/", MAY_PUBLISH)
    def publish_corrections(self, request: HttpRequest) -> HttpResponse:
        form = PublishForm(request.POST)
        if not form.is_valid():
            return self._corrections_page(request, form)
        seen: dict[str, list[str]] = {}
        for each in result_of(check_for_corrections, form.cleaned_data["check"]).result["editions"]:
            seen.setdefault(each["slug"], []).append(each["digest"])
        title, reason = say("Publishing corrections"), form.cleaned_data["reason"]
        return run_as_job(request, publish_all_corrections, title, reason=reason, seen=seen)

    @Page("corrections/check/", VIEW)
    def check_corrections(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return self.corrections(request)
        return HttpResponseRedirect(url_of(start_check(user_of(request))))

    @Page("corrections/conversion/", MAY_PUBLISH)
    def renew_conversion(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return self.corrections(request)
        return run_as_job(request, convert_again, say("Converting again"))

    @Page("verify/", VIEW, _("Verify"))
    def verify(self, request: HttpRequest) -> FormPage:
        return ButtonPage(
            lambda: run_as_job(request, verify_editions, say("Verifying")),
            button=_("Verify all lists"),
            intro=_(
                "Every current edition is computed again from what it read, and compared with "
                "what was published. Nothing changes."
            ),
        )

    @Page("verify/<int:job>/", VIEW)
    def verified(self, request: HttpRequest, job: int) -> HttpResponse:
        verdict = result_of(verify_editions, job).result
        return self.show(request, "admin/officer/verified.html", _("Verify"), verdict=verdict)

    def _corrections_page(
        self, request: HttpRequest, sent: PublishForm | None = None
    ) -> HttpResponse:
        status = correction_status()
        context: dict[str, Any] = {"status": status}
        if status.found and (check := status.last_check):
            context |= {
                "editions": _named(check.result["editions"]),
                "conversions": [
                    (name, date.fromisoformat(day)) for name, day in check.result["conversions"]
                ],
                "form": sent or PublishForm(initial={"check": check.pk}),
            }
        return self.show(request, "admin/officer/corrections.html", _("Corrections"), **context)


def _named(editions: list[dict[str, Any]]) -> list[dict[str, Any]]:
    players = Player.objects.in_bulk({line[0] for each in editions for line in each["lines"]})
    clubs = dict(Club.objects.values_list("id", "code"))

    def line(player: int, *sides: list[Any] | None) -> dict[str, Any]:
        old, new = (EntryFigures(*side) if side else None for side in sides)
        return {
            "player": players.get(player),
            "old": old,
            "new": new,
            "change": EntryDifference(player, old, new).rating_change,
            "clubs": [clubs.get(side.club or 0, "–") for side in (old, new) if side],
        }

    return [
        each
        | {"day": date.fromisoformat(each["day"]), "lines": [line(*row) for row in each["lines"]]}
        for each in editions
    ]
