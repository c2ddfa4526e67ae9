"""Handing waiting mail to the mail server, one at a time and outside any transaction.

Each mail is marked as soon as the server has taken it, so a crash can repeat only that one.
Its next try is put off first: a database that cannot be written to then sends nothing.
"""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import format_datetime
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.encoding import punycode

from ratings.base.locks import try_lock
from ratings.base.mail.password_links import body_with_link
from ratings.base.mail.queueing import sends_mail
from ratings.base.models import Mail
from ratings.words import Message, Refusal, say

logger = logging.getLogger(__name__)

PAUSES = [timedelta(minutes=minutes) for minutes in (1, 2, 5, 15, 30, 60, 120, 240)]
"""After the first try, the second, and so on. The last is repeated."""
MOST_DAYS = 14
FRUITLESS_CONNECTIONS = 2
"""So many in a row end a round. One is too few, since the fault may lie with one mail."""
CLOSING, FIRST_PERMANENT = 421, 500
REPLY_LENGTH = 300


def send_waiting_mail(*, ignore_pauses: bool = False) -> None:
    """Send the mail that is due, unless another process is doing so."""
    if not sends_mail():
        return
    _recover_from_clock()
    if not _waiting().exists():
        return
    if ignore_pauses:
        _waiting().update(next_try_at=timezone.now())
    with try_lock("mail") as taken:
        if taken:
            _give_up_on_old_mail()
            fruitless = 0
            while fruitless < FRUITLESS_CONNECTIONS and _due().exists():
                fruitless = 0 if _use_one_connection() else fruitless + 1


def _waiting() -> QuerySet[Mail]:
    return Mail.objects.filter(state=Mail.State.WAITING)


def _due() -> QuerySet[Mail]:
    return _waiting().filter(next_try_at__lte=timezone.now()).order_by("bulk", "attempts", "id")


def _recover_from_clock() -> None:
    """Start afresh with mail that was queued, put off or given up while the clock was ahead."""
    now = timezone.now()
    unsent = Q(state=Mail.State.WAITING) | Q(state=Mail.State.FAILED, refused=False)
    ahead = Mail.objects.filter(unsent, next_try_at__gt=now + 2 * PAUSES[-1])
    if ahead.exists():
        ahead.update(
            state=Mail.State.WAITING, queued_at=now, next_try_at=now, attempts=0, problem=None
        )


def _give_up_on_old_mail() -> None:
    old = _waiting().filter(queued_at__lt=timezone.now() - timedelta(days=MOST_DAYS))
    if old.exists():
        problem = say("It could not be sent within {count} days.", count=MOST_DAYS)
        old.filter(problem__isnull=True).update(problem=problem.to_json())
        old.update(state=Mail.State.FAILED, next_try_at=timezone.now())


def _use_one_connection() -> bool:
    """Send until nothing is due or the connection fails. Tell whether any mail was dealt with."""
    server, dealt_with = get_connection(), False
    try:
        try:
            server.open()
        except (OSError, ValueError) as error:
            _postpone(_due(), _server_problem(error))
            return False
        # Asked afresh each time, so that new mail overtakes a mailing and cancelled mail stays.
        while mail := _due().first():
            row = _waiting().filter(pk=mail.pk)
            if not row.update(next_try_at=_after_pause(mail.attempts)):
                continue
            try:
                _send(server, mail, row)
            except OSError as error:
                # Many servers take only so many mails on one connection.
                if dealt_with and _reply(error):
                    row.update(next_try_at=mail.next_try_at)
                else:
                    _postpone(row, _server_problem(error))
                break
            dealt_with = True
        return dealt_with
    finally:
        with suppress(OSError):
            server.close()


def _send(server: BaseEmailBackend, mail: Mail, row: QuerySet[Mail]) -> None:
    """Send the mail, or store why it was refused. Trouble with the server itself is raised."""
    try:
        server.send_messages([_message(mail)])
    except (SMTPRecipientsRefused, SMTPDataError) as error:
        code, text = _reply(error) or (CLOSING, "")
        if code == CLOSING:
            raise
        problem = say("The mail server refused it: {reply}", reply=f"{code} {text}")
        if code >= FIRST_PERMANENT:
            _fail(row, problem)
        else:
            _postpone(row, problem, refused=True)
    except Refusal as refusal:
        _fail(row, refusal.message)
    except ValueError:
        _fail(row, say("No mail can be written to this address."))
    else:
        # By its key alone: it has gone, whatever was done to the row meanwhile.
        Mail.objects.filter(pk=mail.pk).update(
            state=Mail.State.SENT,
            sent_at=timezone.now(),
            attempts=F("attempts") + 1,
            body="",
            headers={},
            problem=None,
        )


def _message(mail: Mail) -> EmailMessage:
    host = punycode(urlsplit(settings.SITE_URL).hostname or "localhost")
    headers = {
        # The same at each try, so that a reader's program can drop a repeat.
        "Message-ID": f"<{mail.key.hex}@{host}>",
        "Date": format_datetime(timezone.localtime(mail.queued_at)),
        "Auto-Submitted": "auto-generated",
        **mail.headers,
    }
    return EmailMessage(mail.subject, body_with_link(mail), to=[mail.to], headers=headers)


def _reply(error: Exception) -> tuple[int, str] | None:
    """Return the server's code and words, if it answered at all."""
    if isinstance(error, SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
    elif isinstance(error, SMTPResponseException):
        code, words = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    else:
        return None
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return code, " ".join(text.replace("\0", "").split())[:REPLY_LENGTH]


def _server_problem(error: Exception) -> Message:
    logger.warning("Mail waits, since the mail server fails: %s", type(error).__name__)
    if reply := _reply(error):
        return say("The mail server takes no mail: {reply}", reply="{} {}".format(*reply))
    return say("The mail server cannot be reached: {reason}", reason=str(error))


def _postpone(mails: QuerySet[Mail], problem: Message, refused: bool = False) -> None:
    for tries in sorted(set(mails.values_list("attempts", flat=True)), reverse=True):
        mails.filter(attempts=tries).update(
            attempts=tries + 1,
            next_try_at=_after_pause(tries),
            problem=problem.to_json(),
            refused=refused,
        )


def _after_pause(tries: int) -> datetime:
    return timezone.now() + PAUSES[min(tries, len(PAUSES) - 1)]


def _fail(row: QuerySet[Mail], problem: Message) -> None:
    row.update(
        state=Mail.State.FAILED, attempts=F("attempts") + 1, problem=problem.to_json(), refused=True
    )
