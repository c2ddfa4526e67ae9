from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from ratings.base.mail import sends_mail
from ratings.desk.admin.officer_admin import RecordPageAdmin
from ratings.desk.admin.review.game_texts import name_of, result_of_game
from ratings.desk.kit.desk_admin import FormPage, Page
from ratings.desk.kit.pages import user_of
from ratings.tournaments.disputes import (
    answer_dispute,
    can_be_mailed,
    last_mail,
    mail_answer_again,
    shown_answer,
)
from ratings.tournaments.models import Dispute, Game
from ratings.words import Message, say


class AnswerForm(forms.Form):
    answer = forms.CharField(
        label=_("Your answer"), max_length=4000, widget=forms.Textarea({"rows": 6})
    )


class MailAgainForm(forms.Form):
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("not answered")), ("answered", _("answered"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        state = self.value()
        return queryset.filter(answered_at__isnull=state == "open") if state else queryset


@admin.register(Dispute)
class DisputeAdmin(RecordPageAdmin):
    forbidden = ("add", "change")
    list_display = ["name", "about", "game", "opened_at", "answered_at"]
    list_filter = [StateFilter]
    list_select_related = ["game__white__player", "game__black__player"]
    search_fields = ["name", "email"]
    ordering = ["-id"]

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Log a deletion without the dispute's text, which the log should not keep."""
        for dispute in queryset:
            self._log(request, dispute, say("Deleted: {kind}.", kind=self._kind()), {})

    @admin.display(description=_("what is wrong"))
    def about(self, dispute: Dispute) -> str:
        return Truncator(dispute.text).chars(80)

    def record_page(self, request: HttpRequest, dispute: Dispute) -> HttpResponse:
        context = self._context(request, dispute) | {"form": AnswerForm()}
        return self.show(request, "admin/officer/dispute.html", _("Dispute"), dispute, **context)

    @Page("<pk>/answer/", "tournaments.change_dispute")
    def answer(self, request: HttpRequest, dispute: Dispute) -> FormPage:
        def act(data: dict[str, Any]) -> Message:
            if not answer_dispute(dispute, data["answer"], user_of(request)):
                return say("This dispute had been answered already.")
            if not dispute.email:
                return say("Your answer is stored. Its sender was erased, so no mail goes out.")
            if not sends_mail():
                return say(
                    "Your answer is on their private page, but this site sends no mail. "
                    "Pass it on to {address}.",
                    address=dispute.email,
                )
            return say(
                "Your answer is on their private page, and in the outbox for {address}.",
                address=dispute.email,
            )

        return FormPage(
            AnswerForm,
            act,
            title=_("Dispute"),
            template="admin/officer/dispute.html",
            **self._context(request, dispute),
        )

    @Page("<pk>/mail-again/", "tournaments.change_dispute", _("Mail it again"), can_be_mailed)
    def mail_again(self, request: HttpRequest, dispute: Dispute) -> FormPage:
        def act(data: dict[str, Any]) -> Message:
            if not mail_answer_again(dispute, data["seen"], user_of(request)):
                return say("It has been sent meanwhile, so it does not go again.")
            return say("The answer is in the outbox for {address}.", address=dispute.email)

        last = last_mail(dispute)
        seen = last.pk if last and last.sent_at else None
        return FormPage(MailAgainForm, act, initial={"seen": seen})

    def _context(self, request: HttpRequest, dispute: Dispute) -> dict[str, Any]:
        game = dispute.game
        games: Any = self.admin_site.get_model_admin(Game)
        return {
            "dispute": dispute,
            "pairing": f"{name_of(game.white)} – {name_of(game.black)}",
            "result": result_of_game(game),
            "mail": last_mail(dispute),
            "shown_answer": shown_answer(dispute),
            "state": games.state(game),
            "buttons": [
                (label, f"{url}?dispute={dispute.pk}")
                for label, url in games.record_buttons(request, game)
            ]
            + self.record_buttons(request, dispute),
        }
