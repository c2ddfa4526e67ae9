"""Send mail once the transaction has committed. A failure to send is only logged."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.db import transaction
from django.utils import translation

from ratings.words import Message


def mail(to: Iterable[str], subject: Message, body: Message, language: str = "") -> None:
    addresses = [address for address in to if address]
    with translation.override(language or settings.LANGUAGE_CODE):
        one_line = " ".join(subject.text(translation.gettext).split())
        text = body.text(translation.gettext)
    if addresses:
        transaction.on_commit(lambda: send_mail(one_line, text, None, addresses), robust=True)


def mail_staff(subject: Message, body: Message) -> None:
    staff = User.objects.filter(is_staff=True, is_active=True)
    mail(staff.values_list("email", flat=True), subject, body)


def sends_mail() -> bool:
    """Tell whether mail leaves this site. Without EMAIL_URL it only goes to the log."""
    return settings.EMAIL_BACKEND != "federation.mail_log.EmailBackend"
