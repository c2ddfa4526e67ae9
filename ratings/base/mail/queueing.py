"""Putting mail in the outbox, one row for each recipient, and taking it out again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import Signal
from django.utils import translation

from ratings.base.bulk import batches
from ratings.base.models import Federation, Mail
from ratings.words import Message

mail_waits = Signal()
"""Sent after the commit, to wake a sender."""


@dataclass(frozen=True)
class Letter:
    """A mail in its reader's language. `topic` is a key by which it is found or cancelled."""

    to: str
    subject: str
    body: str
    topic: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)


def sends_mail() -> bool:
    """Tell whether mail leaves this site. Without EMAIL_URL it stays in the outbox."""
    return settings.EMAIL_BACKEND != "federation.mail_log.EmailBackend"


def write_letter(
    to: str,
    subject: Message,
    body: Message,
    language: str = "",
    *,
    topic: str = "",
    headers: Mapping[str, str] | None = None,
) -> Letter:
    with translation.override(language or settings.LANGUAGE_CODE):
        texts = subject.text(translation.gettext), body.text(translation.gettext)
    return Letter(to, *texts, topic, headers or {})


def mail(
    to: Iterable[str],
    subject: Message,
    body: Message,
    language: str = "",
    *,
    topic: str = "",
    headers: Mapping[str, str] | None = None,
    link_for: User | None = None,
) -> list[Mail]:
    """Queue a mail to each address. `link_for` is the account that `PASSWORD_LINK` stands for."""
    addresses = {address.lower(): address for address in to if address}.values()
    letters = [
        write_letter(address, subject, body, language, topic=topic, headers=headers)
        for address in addresses
    ]
    return _store(letters, link_for=link_for)


def mail_staff(subject: Message, body: Message, *, topic: str = "") -> list[Mail]:
    """Mail the staff. If nobody has an address, the text is kept for the desk to show."""
    queued = mail(staff_addresses(), subject, body, topic=topic)
    return queued or _store([write_letter("", subject, body, topic=topic)])


def staff_addresses() -> list[str]:
    """Return the addresses of active staff, or failing those the federation's own."""
    staff = User.objects.filter(is_staff=True, is_active=True).exclude(email="").order_by("id")
    contact = Federation.objects.exclude(email="")
    return list(staff.values_list("email", flat=True) or contact.values_list("email", flat=True))


def queue_letters(letters: Iterable[Letter]) -> int:
    """Queue any number of letters, which give way to all other mail. Return how many."""
    return len(_store((letter for letter in letters if letter.to), bulk=True))


def cancel_mail(*topics: str) -> int:
    """Delete the mail on these topics that has not been sent. Return how many."""
    unsent = Mail.objects.exclude(state=Mail.State.SENT).exclude(topic="")
    return sum(unsent.filter(topic__in=batch).delete()[0] for batch in batches(topics))


def wake_sender() -> None:
    transaction.on_commit(lambda: mail_waits.send_robust(Mail))


def _store(
    letters: Iterable[Letter], bulk: bool = False, link_for: User | None = None
) -> list[Mail]:
    # What is written without a mail server never waits for one: months later it would be stale.
    rows = [
        Mail(
            to=letter.to,
            subject=" ".join(letter.subject.split()),
            body=letter.body,
            topic=letter.topic,
            headers=dict(letter.headers),
            bulk=bulk,
            link_for=link_for,
            state=Mail.State.WAITING if letter.to and sends_mail() else Mail.State.KEPT,
        )
        for letter in letters
    ]
    Mail.objects.bulk_create(rows, batch_size=1000)
    if any(row.state == Mail.State.WAITING for row in rows):
        wake_sender()
    return rows
