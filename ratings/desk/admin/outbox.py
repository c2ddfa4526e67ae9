"""The outbox: mail that waits, failed or has gone."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.accounts.organisers import hand_out_mail
from ratings.base.mail import discard_mail, send_again, sends_mail
from ratings.base.models import Mail
from ratings.desk.admin.officer_admin import RecordPageAdmin
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page
from ratings.desk.kit.pages import tell, tell_and_go, user_of
from ratings.words import Message, say

CHANGE, DELETE = "base.change_mail", "base.delete_mail"
TONES = {Mail.State.SENT: "good", Mail.State.FAILED: "bad"}


def _can_go(mail: Mail) -> bool:
    return mail.state != Mail.State.SENT and bool(mail.to) and sends_mail()


def _sent_again(request: HttpRequest, mails: QuerySet[Mail]) -> Message:
    if count := send_again(mails, user_of(request)):
        return say("Mails to be tried again: {count}.", count=count)
    return say("Nothing was left to send.")


def _discarded(request: HttpRequest, mails: QuerySet[Mail]) -> Message:
    return say("Mails discarded: {count}.", count=discard_mail(mails, user_of(request)))


@admin.register(Mail)
class MailAdmin(RecordPageAdmin):
    change_list_template = "admin/desk/outbox.html"
    list_display = ["subject", "standing", "to", "queued_at"]
    list_filter = ["state"]
    search_fields = ["to", "subject"]
    actions = ["send_chosen", "discard_chosen"]
    deferred = ("body", "headers")

    @admin.display(description=_("state"), ordering="state")
    def standing(self, mail: Mail) -> str:
        return format_html(
            '<span class="tag {}">{}</span><p class="note">{}</p>',
            TONES.get(Mail.State(mail.state), "warn"),
            mail.get_state_display(),
            Message.from_json(mail.problem).text(gettext) if mail.problem else "",
        )

    def has_send_permission(self, request: HttpRequest) -> bool:
        return sends_mail() and request.user.has_perm(CHANGE)

    def has_discard_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(DELETE)

    @admin.action(description=_("Send the chosen mails again"), permissions=["send"])
    def send_chosen(self, request: HttpRequest, chosen: QuerySet[Mail]) -> None:
        tell(request, _sent_again(request, chosen))

    @admin.action(description=_("Discard the chosen mails"), permissions=["discard"])
    def discard_chosen(self, request: HttpRequest, chosen: QuerySet[Mail]) -> None:
        tell(request, _discarded(request, chosen))

    def record_page(self, request: HttpRequest, mail: Mail) -> HttpResponse:
        return self._show_mail(request, mail)

    def _show_mail(self, request: HttpRequest, mail: Mail, **more: Any) -> HttpResponse:
        context = {"mail": mail, "text": mail.body, "buttons": self.record_buttons(request, mail)}
        return self.show(request, "admin/desk/mail.html", _("Mail"), mail, **context | more)

    @Page("send-all/", CHANGE)
    def send_all(self, request: HttpRequest) -> FormPage:
        unsent = Mail.objects.filter(state__in=[Mail.State.WAITING, Mail.State.FAILED])
        return ButtonPage(
            lambda: _sent_again(request, unsent),
            title=_("Try all again"),
            intro=_("All mail that waits or has failed will be tried at once."),
        )

    @Page("<pk>/send/", CHANGE, _("Send again"), _can_go)
    def send(self, request: HttpRequest, mail: Mail) -> FormPage:
        return ButtonPage(lambda: _sent_again(request, Mail.objects.filter(pk=mail.pk)))

    @Page(
        "<pk>/link/",
        "tournaments.change_organiser",
        _("Show it with its link"),
        lambda mail: mail.link_for_id and mail.body,
    )
    def link(self, request: HttpRequest, mail: Mail) -> FormPage:
        def act() -> HttpResponse:
            text = hand_out_mail(mail, user_of(request))
            return self._show_mail(request, mail, text=text, with_link=True)

        intro = _("Make a link with which they choose a new password, to pass on yourself.")
        return ButtonPage(act, intro=intro)

    @Page("<pk>/discard/", DELETE, _("Discard"), lambda mail: mail.state != Mail.State.SENT)
    def discard(self, request: HttpRequest, mail: Mail) -> FormPage:
        def act() -> HttpResponse:
            told = _discarded(request, Mail.objects.filter(pk=mail.pk))
            return tell_and_go(request, told, self.list_url())

        return ButtonPage(act, intro=_("It will not be sent, and its text is lost."), danger=True)
