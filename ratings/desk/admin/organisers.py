"""Organisers and their API tokens."""

from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.accounts.forms import InviteForm, OrganiserForm
from ratings.accounts.models import Token
from ratings.accounts.organisers import (
    approve_organiser,
    hand_out_password_link,
    invite_organiser,
    may_hand_out_link,
    suspend_organiser,
)
from ratings.accounts.roles import is_reviewer
from ratings.accounts.tokens import revoke_token
from ratings.base.mail import sends_mail
from ratings.desk.kit.desk_admin import ButtonPage, DeskAdmin, FormPage, Page, ReadOnlyAdmin
from ratings.desk.kit.pages import tell, url_of, user_of, with_mail_note
from ratings.tournaments.models import Organiser
from ratings.words import Message, Refusal, say

CHANGE = "tournaments.change_organiser"


@admin.register(Organiser)
class OrganiserAdmin(DeskAdmin):
    forbidden = ("add", "delete")
    form = OrganiserForm
    list_display = ("__str__", "email", "club", "approved", "trusted")
    list_filter = ("approved", "trusted")
    list_select_related = ("user", "club")
    search_fields = ("user__first_name", "user__last_name", "user__username", "club__name")
    ordering = ("approved", "user__first_name", "id")
    fields = ("email", "note", "approved", "club", "trusted", "language")
    readonly_fields = ("email", "note", "approved")
    actions = ("approve_chosen",)

    @admin.display(description=_("e-mail address"))
    def email(self, organiser: Organiser) -> str:
        return organiser.user.email

    @admin.action(description=_("Approve the chosen organisers"), permissions=["change"])
    def approve_chosen(self, request: HttpRequest, chosen: QuerySet[Organiser]) -> None:
        count = 0
        for organiser in chosen:
            try:
                count += approve_organiser(organiser, user_of(request))
            except Refusal as refusal:
                tell(request, refusal.message, messages.ERROR)
        told = say("Organisers approved: {count}.", count=count)
        tell(request, with_mail_note(told) if count else told)

    @Page("invite/", "tournaments.add_organiser", _("Invite an organiser"))
    def invite(self, request: HttpRequest) -> FormPage:
        def act(given: dict[str, Any]) -> HttpResponse:
            organiser = invite_organiser(**given, by=user_of(request))
            return self._show_link(request, organiser, mailed=True)

        return FormPage(
            InviteForm,
            act,
            button=_("Invite"),
            initial={"language": settings.LANGUAGE_CODE},
            intro=_("They get a mail with a link to choose a password. You will see the link too.")
            if sends_mail()
            else _("This site sends no mail. You will see a link to pass on to them."),
        )

    @Page("<pk>/approve/", CHANGE, _("Approve"), lambda organiser: not organiser.approved)
    def approve(self, request: HttpRequest, organiser: Organiser) -> FormPage:
        def act() -> HttpResponse | Message:
            user, by = organiser.user, user_of(request)
            if not approve_organiser(organiser, by):
                return say("{name} was approved already.", name=organiser)
            if user.has_usable_password() or not may_hand_out_link(user, by):
                return with_mail_note(say("{name} can now send results.", name=organiser))
            return self._show_link(request, organiser, mailed=True)

        intro = _("They will be able to send results, and to see the reports of their club.")
        return ButtonPage(act, intro=intro)

    @Page("<pk>/suspend/", CHANGE, _("Suspend"), lambda organiser: organiser.approved)
    def suspend(self, request: HttpRequest, organiser: Organiser) -> FormPage:
        def act() -> Message:
            if not suspend_organiser(organiser, user_of(request)):
                return say("{name} was not approved, so nothing has changed.", name=organiser)
            if is_reviewer(organiser.user):
                return say(
                    "{name} is suspended as an organiser, but can still send results as staff.",
                    name=organiser,
                )
            return say("{name} can no longer send results.", name=organiser)

        intro = _("They will no longer send or see reports. What they have sent stays.")
        return ButtonPage(act, intro=intro)

    @Page("<pk>/link/", CHANGE, _("Password link"), lambda organiser: organiser.approved)
    def link(self, request: HttpRequest, organiser: Organiser) -> FormPage:
        def act() -> HttpResponse:
            if not organiser.approved:
                raise Refusal(say("{name} is not approved, so no link was made.", name=organiser))
            return self._show_link(request, organiser, mailed=False)

        intro = _("Make a link with which they choose a new password, to pass on yourself.")
        return ButtonPage(act, intro=intro)

    def _show_link(self, request: HttpRequest, organiser: Organiser, mailed: bool) -> HttpResponse:
        return self.show(
            request,
            "organisers/desk_link.html",
            _("Password link"),
            organiser,
            link=hand_out_password_link(organiser.user, user_of(request)),
            mailed=mailed and bool(organiser.user.email) and sends_mail(),
            back=url_of(organiser),
        )


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    list_display = fields = ("name", "organiser", "created_at", "last_used_on", "revoked_at")
    list_select_related = ("organiser__user",)
    search_fields = ("name", "organiser__user__username", "organiser__user__first_name")

    @Page(
        "<pk>/revoke/", "organisers.change_token", _("Revoke"), lambda token: not token.revoked_at
    )
    def revoke(self, request: HttpRequest, token: Token) -> FormPage:
        def act() -> Message:
            revoke_token(token, user_of(request))
            return say("The token no longer works.")

        intro = _("The program that uses this token will be refused from now on.")
        return ButtonPage(act, intro=intro)
