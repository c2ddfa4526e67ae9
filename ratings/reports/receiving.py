"""A file or typed-in results become draft reports."""

from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.changes import record_change
from ratings.base.models import Upload
from ratings.formats.event import Event
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.results import read_results
from ratings.formats.stored import event_to_json
from ratings.reports.categories import likely_category
from ratings.reports.details import likely_tournament
from ratings.tournaments.models import Report
from ratings.words import say

TYPED_FILE = "typed-in.csv"


def receive_upload(upload: Upload, sender: User | None, limits: Limits = NO_LIMITS) -> list[Report]:
    """A draft for each event in the file. Receiving one upload twice gives the same drafts."""
    events = read_results(bytes(upload.content), upload.name, limits)
    if upload.name == TYPED_FILE:
        events = list(map(_numbered_as_on_the_form, events))
    with transaction.atomic():
        Upload.objects.select_for_update().filter(pk=upload.pk).values("pk").get()
        received = list(upload.reports.order_by("pk"))
        return received or [_draft(event, sender, upload) for event in events]


@transaction.atomic
def receive_event(event: Event, sender: User | None) -> Report:
    """A draft of results that were typed in."""
    return _draft(event, sender, None)


def _numbered_as_on_the_form(event: Event) -> Event:
    """Whoever typed the rows never saw the file's header."""

    def up(parts: list[Any]) -> list[Any]:
        return [replace(part, line=part.line - 1) if part.line else part for part in parts]

    return replace(
        event, entrants=up(event.entrants), pairings=up(event.pairings), findings=up(event.findings)
    )


def _draft(event: Event, sender: User | None, upload: Upload | None) -> Report:
    days = {pairing.day for pairing in event.pairings if pairing.day}
    report = Report(
        upload=upload,
        sender=sender,
        reading=event_to_json(event),
        name=event.name,
        start=event.start or min(days, default=event.end),
        end=event.end or max(days, default=None),
        category=likely_category(event),
        system=event.system,
        place=event.place,
        player_count=len(event.entrants),
        game_count=event.game_count,
    )
    report.event, report.file_digest = event, upload.sha256 if upload else ""
    if sender is not None:
        report.tournament, report.partial = likely_tournament(report, sender)
    report.save()
    del report.reading  # As large as the event, and fetched again if anyone asks.
    record_change(sender, report, say("Uploaded."))
    return report
