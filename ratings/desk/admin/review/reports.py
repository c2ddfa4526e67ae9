from itertools import islice
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.base.mail import sends_mail
from ratings.desk.admin.officer_admin import RecordPageAdmin, changed
from ratings.desk.jobs.reports import (
    accept_all_clean,
    accept_large_report,
    accepted_message,
    has_rated_games,
    waiting_url,
)
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page
from ratings.desk.kit.pages import run_as_job, tell_and_go, url_of, user_of, with_mail_note
from ratings.reports.accepting import accept_report
from ratings.reports.previewing import usual_member_from
from ratings.reports.returning import return_report
from ratings.reports.reviewing import review_report
from ratings.reports.verdicts import renew_verdicts, store_verdict
from ratings.reports.withdrawing import taking_back
from ratings.tournaments.models import Report
from ratings.web.forms import DayField
from ratings.words import Message, Refusal, say

CHANGE = "tournaments.change_report"
MOST_GAMES_AT_ONCE = 1000
SHOWN = 20


class SeenForm(forms.Form):
    """Carries the fingerprint of the report as its page showed it."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False, empty_value=None)

    def __init__(self, *sent: Any, **options: Any) -> None:
        super().__init__(*sent, **options)
        if self.is_bound and "seen" in self.initial:
            # A form that is shown again must carry the current fingerprint.
            self.full_clean()
            self.data = {name: self.data.get(name) for name in self.fields} | {
                "seen": self.initial["seen"]
            }


class AcceptForm(SeenForm):
    member_from = DayField(label=_("New players are members from"), required=False)


class ReturnForm(SeenForm):
    remark = forms.CharField(
        label=_("Remark"),
        max_length=2000,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("Say what to mend. The sender gets it by mail."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not sends_mail():
            self.fields["remark"].help_text = _(
                "Say what to mend. This site sends no mail: the sender reads it with their report."
            )


@admin.register(Report)
class ReportAdmin(RecordPageAdmin):
    list_display = ["title", "verdict", "who", "received_at", "game_count", "category"]
    list_filter = ["state", "category"]
    list_select_related = ["sender", "category"]
    search_fields = ["name", "sender__username", "sender__first_name"]
    ordering = ["-id"]
    deferred = ("choices",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        renew_verdicts()
        return super().changelist_view(request, extra_context)

    @admin.display(description=_("name"), ordering="name")
    def title(self, report: Report) -> str:
        return report.name or gettext("Without a name")

    @admin.display(description=_("sender"))
    def who(self, report: Report) -> str | None:
        sender = report.sender
        return (sender.get_full_name() or sender.get_username()) if sender else None

    @admin.display(description=_("state"), ordering="state")
    def verdict(self, report: Report) -> str:
        if report.state != Report.State.WAITING:
            return report.get_state_display()
        if report.recovered:
            return format_html('<span class="loss">{}</span>', gettext("waiting, games missing"))
        if report.is_clean:
            return format_html('<span class="gain">{}</span>', gettext("waiting, clean"))
        if report.doubt_count:
            text = gettext("waiting, doubts: {count}").format(count=report.doubt_count)
            return format_html('<span class="loss">{}</span>', text)
        return gettext("waiting, to be checked")

    def record_page(self, request: HttpRequest, report: Report) -> HttpResponse:
        context: dict[str, Any] = {"report": report, "shown": SHOWN, "sender": self.who(report)}
        if report.is_open:
            found = review_report(report)
            if (report.is_clean, report.doubt_count) != (found.is_clean, len(found.doubts)):
                store_verdict(found)
            entrants = found.event.entrants
            context |= {
                "found": found,
                "graded": [
                    ("error", _("Errors"), found.errors),
                    ("warning", _("Warnings"), found.warnings),
                    ("remark", _("Notes"), found.notes),
                ],
                "doubts": [(entrants[each.entrant], each) for each in found.doubts[:SHOWN]],
                "new_players": [entrants[each.entrant].name for each in found.new_players],
                "form": AcceptForm(
                    initial={"member_from": usual_member_from(found), "seen": found.fingerprint}
                ),
                "changes": list(islice(found.difference or (), SHOWN)),
                "scoring": report.category.scoring if report.category else "",
            }
        context["may_review"] = request.user.has_perm(CHANGE)
        return self.show(request, "admin/officer/report.html", _("Review"), report, **context)

    @Page("<pk>/accept/", CHANGE)
    def accept(self, request: HttpRequest, report: Report) -> HttpResponse:
        form = AcceptForm(request.POST)
        if request.method != "POST" or not form.is_valid():
            for errors in form.errors.values():
                messages.error(request, str(errors[0]))
            return HttpResponseRedirect(url_of(report))
        day, seen = form.cleaned_data["member_from"], form.cleaned_data["seen"]
        if report.game_count > MOST_GAMES_AT_ONCE:
            title = say("Accepting {name}", name=report.name)
            given = {"member_from": str(day or ""), "seen": seen}
            return run_as_job(request, accept_large_report, title, report=report.pk, **given)
        try:
            done = accept_report(report, user_of(request), seen=seen, member_from=day)
        except Refusal as refusal:
            return tell_and_go(request, refusal.message, url_of(report), messages.ERROR)
        message = accepted_message(report, done)
        if done and has_rated_games(report.tournament_id):
            return changed(request, message, report, published=True)
        return self._next(request, message)

    @Page("<pk>/return/", CHANGE)
    def send_back(self, request: HttpRequest, report: Report) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            if return_report(report, data["remark"], user_of(request), seen=data["seen"]):
                returned = say("Returned: {name}.", name=report.name)
                return self._next(request, with_mail_note(returned))
            message = say("It had already been returned. Your remark is with the report too.")
            return self._next(request, with_mail_note(message))

        taken = taking_back(report)
        return FormPage(
            ReturnForm,
            act,
            initial={"seen": taken.fingerprint},
            title=_("Return the report"),
            template="admin/officer/return_report.html",
            taken=taken,
            changes=list(islice(taken.difference, SHOWN)),
            scoring=report.category.scoring if report.category else "",
        )

    @Page("accept-clean/", CHANGE, _("Accept all clean reports"))
    def accept_clean(self, request: HttpRequest) -> FormPage:
        return ButtonPage(
            lambda: run_as_job(request, accept_all_clean, say("Accepting clean reports")),
            button=_("Accept them"),
            intro=_("Reports with a warning, a doubt or a new player are left for you."),
        )

    def _next(self, request: HttpRequest, message: Message) -> HttpResponse:
        """Show the message, and go to the waiting reports, or to the front page if none wait."""
        more = Report.objects.filter(state=Report.State.WAITING).exists()
        return tell_and_go(request, message, waiting_url() if more else reverse("admin:index"))
