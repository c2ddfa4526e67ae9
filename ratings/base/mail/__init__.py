"""The outbox. Mail is stored in the transaction that causes it, and sent apart from it."""

from ratings.base.mail.queueing import (
    Letter,
    cancel_mail,
    mail,
    mail_staff,
    mail_waits,
    queue_letters,
    sends_mail,
    write_letter,
)
from ratings.base.mail.sending import send_waiting_mail
from ratings.base.mail.upkeep import discard_mail, hold_restored_mail, send_again, stuck_mail

__all__ = [
    "Letter",
    "cancel_mail",
    "discard_mail",
    "hold_restored_mail",
    "mail",
    "mail_staff",
    "mail_waits",
    "queue_letters",
    "send_again",
    "send_waiting_mail",
    "sends_mail",
    "stuck_mail",
    "write_letter",
]
