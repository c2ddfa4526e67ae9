"""Three years in which nobody signs in. It runs in an installation, and prints what it saw."""

import json
import resource
import socket
from contextlib import ExitStack, contextmanager
from datetime import date
from io import StringIO
from random import Random

import time_machine

OPENING = date(2021, 1, 1)
DEAD_MAIL_SERVER = {date(2023, 4, 1), date(2023, 4, 5)}
FULL_DISK = {date(2022, 1, 1), date(2022, 1, 5)}
UNREVIEWED = date(2023, 3, 15)
LAST_REPORT = date(2023, 6, 15)
REFUSED_BYTES = 200_000


def days_of_a_run():
    """Once a month, and on each rating date and four days after it."""
    for year in 2021, 2022, 2023:
        for month in range(1, 13):
            days = (1, 5, 15) if month % 3 == 1 else (15,)
            yield from (date(year, month, day) for day in days)


@contextmanager
def full_disk():
    """The kernel refuses any write past the first page of a file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def dead_mail_server():
    from django.test import override_settings

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host, port = deaf.getsockname()
        smtp = "django.core.mail.backends.smtp.EmailBackend"
        with override_settings(EMAIL_BACKEND=smtp, EMAIL_HOST=host, EMAIL_PORT=port):
            yield


def set_up():
    from django.contrib.auth.models import User

    from ratings.lists.models import RatingList
    from tests.builders import NAMES, member, open_with
    from tests.reports.sending import organiser

    ratings = dict.fromkeys(map(member, NAMES), 1600)
    open_with(RatingList.objects.get(), ratings, OPENING)
    RatingList.objects.update(automatic_from=OPENING, created_at="2021-01-01 00:00Z")
    User.objects.create_superuser("rita", "rita@example.org")
    return organiser("trusted", trusted=True), organiser("new")


def organisers_work(day, trusted, new):
    from ratings.base.models import Upload
    from tests.reports.sending import draft, sent

    if day <= LAST_REPORT:
        sent(f"{day},1,1,2,1-0", f"{day},1,3,4,0-1", sender=trusted, name=f"Evening of {day}")
    if day == UNREVIEWED:
        sent(f"{day},1,1,5,1-0", sender=new, name="Spring Cup")
    draft(f"{day},1,2,5,1-0", sender=new, name=f"Never sent on {day}")
    Upload.store("photo.jpg", Random(day.toordinal()).randbytes(REFUSED_BYTES), new)


def live():
    from django.conf import settings
    from django.core import mail
    from django.core.management import CommandError, call_command
    from django.db import connection

    settings.EMAIL_BACKEND, mail.outbox = "django.core.mail.backends.locmem.EmailBackend", []
    seen = {"mails": [], "failed": [], "bytes": {}}
    with time_machine.travel(f"{OPENING} 08:00Z") as clock:
        senders = set_up()
        for day in days_of_a_run():
            clock.move_to(f"{day} 12:00Z")
            if day.day == 15:
                organisers_work(day, *senders)
            with ExitStack() as troubles:
                if day in DEAD_MAIL_SERVER:
                    troubles.enter_context(dead_mail_server())
                if day in FULL_DISK:
                    troubles.enter_context(full_disk())
                try:
                    call_command("run_due", stdout=StringIO(), stderr=StringIO())
                except CommandError:
                    seen["failed"].append(str(day))
            to_staff = (each for each in mail.outbox if each.to == ["rita@example.org"])
            seen["mails"] += [[str(day), each.subject, each.body] for each in to_staff]
            mail.outbox.clear()
            if (day.month, day.day) == (12, 15):
                connection.close()  # So the disk is too full even to open the database again.
                files = (path for path in settings.HOME.rglob("*") if path.is_file())
                seen["bytes"][day.year] = sum(path.stat().st_size for path in files)
    print(json.dumps(seen))
