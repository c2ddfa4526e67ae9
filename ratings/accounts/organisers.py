"""Invites, approves and suspends organisers, and makes their password links."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from ratings.accounts.sign_in import accounts_named
from ratings.base.changes import record_change
from ratings.base.mail import cancel_mail, mail, mail_staff
from ratings.base.mail.password_links import PASSWORD_LINK, body_with_link, password_link
from ratings.base.models import Federation, Mail
from ratings.players.models import Club
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Organiser
from ratings.words import Refusal, say


@locked_records()
def invite_organiser(
    name: str, email: str, club: Club | None, language: str, by: User | None
) -> Organiser:
    known = accounts_named(email)
    if Organiser.objects.filter(user__in=known, approved=False).exists():
        raise Refusal(
            say("{email} has an account that is not approved. Approve it instead.", email=email)
        )
    if known:
        raise Refusal(say("There is an account for {email} already.", email=email))
    organiser = _new_organiser(name, email, club, language)
    approve_organiser(organiser, by)
    return organiser


@locked_records()
def ask_for_account(name: str, email: str, club: Club | None, language: str, note: str) -> None:
    """Create an unapproved account and mail staff. A known address is silently ignored."""
    if accounts_named(email):
        return
    organiser = _new_organiser(name, email, club, language, note)
    record_change(None, organiser, say("Asked for an account."))
    mail_staff(
        say("{name} asks for an organiser's account", name=name),
        say(
            "{name} ({email}) would like to send in results.\n\n{note}\n\nApprove them at {link}",
            name=name,
            email=email,
            note=note,
            link=settings.SITE_URL + reverse("admin:tournaments_organiser_changelist"),
        ),
    )


@transaction.atomic
def approve_organiser(organiser: Organiser, by: User | None) -> bool:
    """Approve the organiser and mail them. Return False if they were approved already."""
    _refuse_inactive(organiser.user)
    if not Organiser.objects.filter(pk=organiser.pk, approved=False).update(approved=True):
        return False
    organiser.approved = True
    record_change(by, organiser, say("Approved as an organiser."))
    user, federation = organiser.user, Federation.load()
    if user.has_usable_password():
        body = say(
            "You can now send results to {federation}.\n\nSign in as {username}, at {link}",
            federation=federation,
            link=settings.SITE_URL + reverse("sign_in"),
            username=user.username,
        )
    else:
        body = say(
            "You can now send results to {federation}.\n\n"
            "Choose your password within three days, at {link}\n\n"
            "From then on, sign in as {username}.",
            federation=federation,
            link=PASSWORD_LINK,
            username=user.username,
        )
    subject = say("Your organiser's account at {federation}", federation=federation)
    link_for = None if user.has_usable_password() else user
    mail([user.email], subject, body, organiser.language, topic=_topic(user), link_for=link_for)
    return True


@transaction.atomic
def suspend_organiser(organiser: Organiser, by: User | None) -> bool:
    """Suspend the organiser. Return False if they were not approved."""
    if not Organiser.objects.filter(pk=organiser.pk, approved=True).update(approved=False):
        return False
    organiser.approved = False
    cancel_account_mail(organiser.user)
    record_change(by, organiser, say("Suspended as an organiser."))
    return True


def may_hand_out_link(user: User, by: User) -> bool:
    return by.is_superuser or not (user.is_staff or user.is_superuser)


def hand_out_password_link(user: User, by: User) -> str:
    """Return a password link for staff to pass on, where the installation sends no mail."""
    _note_handing_out(user, by)
    return password_link(user)


def hand_out_mail(unsent: Mail, by: User) -> str:
    """Return a mail's text with its password link, for staff who may make that link anyway."""
    user = unsent.link_for
    if user is None or not unsent.body or not _may_have_link(user):
        raise Refusal(say("This mail has no link to show."))
    text = body_with_link(unsent)
    _note_handing_out(user, by)
    return text


def cancel_account_mail(user: User) -> None:
    """Drop the invitations and password links that have not left yet."""
    cancel_mail(_topic(user))


def mail_password_link(email: str, language: str) -> None:
    for user in User.objects.filter(email__iexact=email, is_active=True):
        if _may_have_link(user):
            mail(
                [user.email],
                say("A new password for {federation}", federation=Federation.load()),
                say(
                    "Choose a new password for {username} within three days, at {link}\n\n"
                    "If you did not ask for this, do nothing: your password stays as it is.",
                    username=user.username,
                    link=PASSWORD_LINK,
                ),
                language,
                topic=_topic(user),
                link_for=user,
            )


def _topic(user: User) -> str:
    return f"account:{user.pk}"


def _may_have_link(user: User) -> bool:
    return user.is_staff or Organiser.objects.filter(user=user, approved=True).exists()


def _note_handing_out(user: User, by: User) -> None:
    if not may_hand_out_link(user, by):
        raise Refusal(say("Only an administrator can make a link for a staff account."))
    _refuse_inactive(user)
    record_change(by, user, say("Made a link to choose a password."))


def _refuse_inactive(user: User) -> None:
    if not user.is_active:
        raise Refusal(
            say(
                "The account {username} is not active. An administrator can switch it on again.",
                username=user.username,
            )
        )


def _new_organiser(
    name: str, email: str, club: Club | None, language: str, note: str = ""
) -> Organiser:
    user = User.objects.create_user(email.lower(), email, first_name=name)
    return Organiser.objects.create(user=user, club=club, language=language, note=note)
