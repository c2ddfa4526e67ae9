"""Looking after the outbox: what is stuck, sending again, and clearing out."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.base.mail.queueing import sends_mail, staff_addresses, wake_sender
from ratings.base.models import Mail
from ratings.words import Refusal, say

STUCK_AFTER = timedelta(hours=1)
SENT_DAYS, UNSENT_DAYS = 30, 90


def stuck_mail() -> int:
    """Count the mail that should have left an hour ago. Without a mail server none should.

    A refused address says nothing of the site's health, unless it is one of the staff's.
    """
    if not sends_mail():
        return 0
    late = Mail.objects.filter(queued_at__lt=timezone.now() - STUCK_AFTER)
    held_up = Q(state=Mail.State.WAITING, refused=False)
    given_up = Q(state=Mail.State.FAILED, refused=False, attempts__gt=0)
    for_staff = Q(refused=True, to__in=staff_addresses()) & ~Q(state=Mail.State.SENT)
    return late.filter(held_up | given_up | for_staff).count()


def unsent_counts() -> dict[str, int]:
    """Count the mail that staff should know of, by what became of it."""
    late = Q(attempts__gt=0) | Q(queued_at__lt=timezone.now() - STUCK_AFTER)
    return Mail.objects.exclude(state=Mail.State.SENT).aggregate(
        delayed=Count("id", filter=Q(state=Mail.State.WAITING) & late),
        failed=Count("id", filter=Q(state=Mail.State.FAILED)),
        kept=Count("id", filter=Q(state=Mail.State.KEPT)),
    )


@transaction.atomic
def send_again(mails: QuerySet[Mail], by: User | None) -> int:
    """Have these mails tried at once, and return how many. One that has gone never goes twice."""
    if not sends_mail():
        raise Refusal(say("No mail server is set, so nothing can be sent."))
    now, mails = timezone.now(), mails.exclude(to="")
    count = mails.filter(state=Mail.State.WAITING).update(next_try_at=now)
    count += mails.filter(state__in=[Mail.State.FAILED, Mail.State.KEPT]).update(
        state=Mail.State.WAITING,
        queued_at=now,
        next_try_at=now,
        attempts=0,
        refused=False,
        problem=None,
    )
    if count:
        record_change(by, Mail(), say("Mails to be tried again: {count}.", count=count))
        wake_sender()
    return count


@transaction.atomic
def discard_mail(mails: QuerySet[Mail], by: User | None) -> int:
    """Delete those of these mails that have not gone, and return how many."""
    count, _ = mails.exclude(state=Mail.State.SENT).delete()
    if count:
        record_change(by, Mail(), say("Mails discarded: {count}.", count=count))
    return count


def hold_restored_mail() -> int:
    """Leave to staff the mail that waited in a backup, since it has probably gone since."""
    problem = say("It was restored from a backup, and may have been sent already.")
    waiting = Mail.objects.filter(state=Mail.State.WAITING)
    return waiting.update(state=Mail.State.FAILED, problem=problem.to_json())


def prune_mail() -> None:
    now = timezone.now()
    sent = Q(sent_at__lt=now - timedelta(days=SENT_DAYS))
    old = Mail.objects.filter(sent | Q(queued_at__lt=now - timedelta(days=UNSENT_DAYS)))
    if old.exists():
        old.delete()
