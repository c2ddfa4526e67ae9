"""Turning a file, or results that were typed in, into draft reports."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.changes import record_change
from ratings.base.layouts import read_with_layout
from ratings.base.models import Upload
from ratings.formats.event import Event
from ratings.formats.event_json import event_to_json
from ratings.formats.limits import NO_LIMITS, Limits
from ratings.formats.parsing.table_layout import AS_FOUND, ColumnsNeeded, TableLayout
from ratings.formats.results.reading import read_results
from ratings.names.folding import fold
from ratings.reports.categories import likely_category
from ratings.reports.comparing.ledger import expected_category
from ratings.reports.details import DETAILS, check_details
from ratings.reports.matching.remembered import carried_choices
from ratings.reports.placing import place_draft
from ratings.tournaments.models import Report, Tournament
from ratings.tournaments.models.report import TYPED_FILE
from ratings.words import Refusal, say

State = Report.State


def receive_upload(
    upload: Upload,
    sender: User | None,
    limits: Limits = NO_LIMITS,
    *,
    instead: Report | None = None,
    layout: TableLayout = AS_FOUND,
    may_ask: bool = False,
    read_before: Sequence[Report] = (),
    **details: Any,
) -> list[Report]:
    """Make a draft of each event in the file, with any of `DETAILS` as given.

    `instead` is the report that the file corrects: a draft is discarded, and a report that was sent
    is edited by the new one. The same upload, or the same file while its drafts are untouched,
    gives the same drafts again. A file that is refused is not kept, unless the caller `may_ask`
    for its columns. `read_before` are the reports that another reading of this file gave, and that
    these take the place of.
    """
    try:
        events = read_with_layout(
            upload,
            "results",
            lambda data, layout: read_results(data, upload.name, limits, layout),
            limits,
            given=layout,
            recall=upload.name != TYPED_FILE,
        )
        with transaction.atomic():
            _lock(upload, sender)
            return list(upload.reports.order_by("pk")) or _store(
                upload, sender, events, [instead] if instead else read_before, details, not instead
            )
    except Refusal as refusal:
        if not (may_ask and isinstance(refusal, ColumnsNeeded)):
            Upload.objects.filter(pk=upload.pk, reports=None).defer("content").delete()
        raise


def _lock(upload: Upload, sender: User | None) -> None:
    """Lock the sender and the upload, so that a double click waits for the first."""
    User.objects.select_for_update(no_key=True).filter(pk=sender.pk if sender else 0).exists()
    Upload.objects.select_for_update().filter(pk=upload.pk).values("pk").get()


def _store(
    upload: Upload,
    sender: User | None,
    events: list[Event],
    earlier: Sequence[Report],
    details: dict[str, Any],
    same_file: bool,
) -> list[Report]:
    if upload.name == TYPED_FILE:
        events, details = list(map(_numbered_as_on_the_form, events)), details | {"partial": True}
    for report in earlier:
        report.refresh_from_db()
    drafts, only, followed = [], len(events) == 1, set()
    for event in events:
        draft = _draft(event, sender, upload)
        # In a file of several events, the name decides which one is the correction.
        named = (each for each in earlier if fold(event.name) in _names_of(each, same_file))
        instead = earlier[0] if only and len(earlier) == 1 else next(named, None)
        own = _meant_for(event, details, only)
        if instead:
            _follow(draft, instead)
            followed.add(instead.pk)
            own = _details_given_before(draft, instead) | own if same_file else own
        _complete(draft, own)
        drafts.append(draft)
    if same_file:
        _refuse_unless_corrected([each for each in earlier if each.pk not in followed])
    if twins := _untouched_twins(drafts):
        upload.delete()
        drafts = twins
    else:
        for draft in drafts:
            draft.reading = event_to_json(draft.event)
            draft.save()
            del draft.reading  # As large as the event, and fetched again if anyone asks.
            record_change(sender, draft, say("Uploaded."))
    for report in earlier:
        if report not in drafts:
            _discard(report, sender)
    return drafts


def _names_of(report: Report, same_file: bool) -> set[str]:
    return {fold(report.name), *([fold(report.event.name)] if same_file else [])}


def _details_given_before(draft: Report, before: Report) -> dict[str, Any]:
    """Return what was said about the file when it was read another way, and it cannot tell."""
    given: dict[str, Any] = {"partial": before.partial}
    if before.name != before.event.name:
        given["name"] = before.name
    if draft.end is None:
        given |= {"start": before.start, "end": before.end}
    same_play = draft.event.has_placings == before.event.has_placings
    if same_play and before.category != likely_category(before.event):
        given["category"] = before.category
    return given


def _refuse_unless_corrected(left_over: Sequence[Report]) -> None:
    """Refuse a new reading that would stand beside a sent report, and count its games again."""
    for report in left_over:
        if report.received_at and report.state != State.WITHDRAWN:
            cause = say(
                "Read like this, the file no longer holds “{name}”, which has been sent. "
                "Withdraw that report first.",
                name=report.name,
            )
            raise Refusal(cause)


def _numbered_as_on_the_form(event: Event) -> Event:
    """Count lines without the header, which whoever typed the rows never saw."""

    def up(parts: list[Any]) -> list[Any]:
        return [replace(part, line=part.line - 1) if part.line else part for part in parts]

    return replace(
        event, entrants=up(event.entrants), pairings=up(event.pairings), findings=up(event.findings)
    )


def _draft(event: Event, sender: User | None, upload: Upload) -> Report:
    days = {pairing.day for pairing in event.pairings if pairing.day}
    draft = Report(
        upload=upload,
        sender=sender,
        name=event.name,
        start=event.start or min(days, default=event.end),
        end=event.end or max(days, default=None),
        category=likely_category(event),
        system=event.system,
        place=event.place,
        player_count=len(event.entrants),
        game_count=event.game_count,
    )
    draft.event, draft.file_digest = event, upload.sha256
    return draft


def _follow(draft: Report, instead: Report) -> None:
    """Take over the tournament and the answers of the report that the draft corrects."""
    if instead.received_at:
        draft.corrects, draft.tournament = instead, instead.tournament
    else:
        draft.corrects, draft.is_separate = instead.corrects, instead.is_separate
        # Typed results get their name and day anew, so their tournament may be another.
        if not draft.was_typed or instead.corrects or instead.name == draft.name:
            draft.tournament = instead.tournament
    draft.choices, draft.newest_player = carried_choices(instead, draft), instead.newest_player


def _meant_for(event: Event, details: dict[str, Any], only: bool) -> dict[str, Any]:
    tournament = details.get("tournament")
    if tournament and (only or details.get("partial") or fold(event.name) == fold(tournament.name)):
        return details
    return {name: value for name, value in details.items() if name != "tournament"}


def _complete(draft: Report, details: dict[str, Any]) -> None:
    """Fill in the given details, and what the draft's tournament knows."""
    given = {name: value for name, value in details.items() if value is not None}
    if tournament := given.get("tournament", draft.tournament):
        given = _known_from(tournament, draft, given.get("partial")) | given
    check_details(draft, given, draft.sender)
    for name, value in given.items():
        setattr(draft, name, value)
    place_draft(draft, category_is_given="category" in given)


def _known_from(tournament: Tournament, draft: Report, partial: bool | None) -> dict[str, Any]:
    known: dict[str, Any] = {"category": expected_category(tournament)}
    if not draft.name or is_named_after_its_file(draft):
        known["name"] = tournament.name
    is_first = not tournament.reports.exclude(received_at=None).exists()
    if draft.end is None and (partial is False or (is_first and not partial)):
        known |= {"start": tournament.start, "end": tournament.end}
    return known


def is_named_after_its_file(report: Report) -> bool:
    return report.name == file_stem(report)


def file_stem(report: Report) -> str:
    return PureWindowsPath(report.upload.name).stem if report.upload else ""


def _untouched_twins(drafts: list[Report]) -> list[Report]:
    """Return the drafts of the sender's last upload of this file, if they equal these."""

    def facts(draft: Report) -> list[object]:
        names = (*DETAILS, "state", "corrects_id", "choices")
        # With its columns named differently, the same file gives another event.
        return [event_to_json(draft.event), *(getattr(draft, name) for name in names)]

    first = drafts[0]
    if first.sender is None:
        return []
    copies = first.with_the_same_file().filter(sender=first.sender)
    last = copies.order_by("pk").values_list("upload", flat=True).last()
    twins = list(copies.filter(upload=last).order_by("pk")) if last else []
    return twins if list(map(facts, twins)) == list(map(facts, drafts)) else []


def _discard(draft: Report, by: User | None) -> None:
    own = Report.objects.filter(pk=draft.pk, sender=by, state=State.DRAFT)
    if own.update(state=State.WITHDRAWN):
        record_change(by, draft, say("Withdrawn."))
