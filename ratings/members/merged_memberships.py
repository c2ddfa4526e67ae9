"""Move memberships to the survivor of a merge, and back again."""

from datetime import date
from typing import Any

from ratings.formats.members.row import MemberRow
from ratings.members.importing.memberships import Terms, first_spans, spans_after
from ratings.players.merged_records import surviving
from ratings.players.models import Club, Membership, Merge, Player
from ratings.players.spans import ALWAYS, FOR_GOOD, Span, Spans, lapsed, seamless, uncovered
from ratings.players.stored_spans import spans_of, store_spans


def move_memberships(record: Player, survivor: Player) -> dict[str, Any]:
    """Give the survivor the record's days, and return what `return_memberships` needs.

    A membership that overlaps the survivor's stays, and the survivor gets the days that it adds.
    """
    own, theirs = spans_of(survivor), spans_of(record)
    whole = [span for span in theirs if not any(map(span.overlaps, own))]
    parts = [part for span in theirs if span not in whole for part in uncovered(span, own)]
    rows = Membership.objects.filter(pk__in=[span.key for span in whole])
    as_they_were = [
        [row.pk, row.start and str(row.start), row.end and str(row.end), row.club_id]
        for row in rows
    ]
    rows.update(player=survivor)
    store_spans([(survivor.pk, (), tuple(parts))])
    return {
        "memberships": as_they_were,
        "gained": [span.key for span in spans_of(survivor) if span not in own],
        "own_days": [[str(span.start), str(span.end)] for span in own],
    }


def remember_imported_days(record_id: int, row: MemberRow, terms: Terms) -> None:
    """Note the days that a merged record's row gave its survivor, so that an undo returns them."""
    merge = Merge.objects.select_related("record").get(record=record_id)
    moved, record = merge.moved, merge.record
    had = tuple(sorted(_moved_days(moved) + _imported_days(moved) + spans_of(record)))
    has = spans_after(had, row, None, terms, listed=True) if had else first_spans(row, None, terms)
    for span in _within(_without(has, had), spans_of(surviving(record))):
        moved.setdefault("imported_days", []).append([str(span.start), str(span.end)])
    merge.save()


def return_memberships(moved: dict[str, Any], survivor: Player, record: Player) -> None:
    """Give the record back the days that it brought, with their transfers, renewals and lapses."""
    present = spans_of(survivor)
    whole, imported = _moved_days(moved), _imported_days(moved)
    own = _own_days(moved, present, whole)
    brought = _without(tuple(sorted(whole + spans_of(record))), own)
    going = _runs_touching(_without(present, own), brought + imported)
    store_spans([(survivor.pk, present, _kept(present, going))])

    # Imported days on which the survivor was a member anyway belong to both.
    going = tuple(sorted(going + _within(_within(present, imported), own)))
    for key, start, end, club in moved["memberships"]:
        free_key = None if Membership.objects.filter(pk=key).exists() else key
        club = Club.objects.filter(pk=club).first()
        record.memberships.create(pk=free_key, start=start, end=end, club=club)
    original = spans_of(record)
    after = seamless(sorted(_without(_without(original, brought), going) + going))
    if after != seamless(original):
        store_spans([(record.pk, original, after or lapsed(original, ALWAYS))])


def _days(start: str | None, end: str | None) -> Span:
    first = date.fromisoformat(start) if start else ALWAYS
    return Span(first, date.fromisoformat(end) if end else FOR_GOOD, None)


def _moved_days(moved: dict[str, Any]) -> Spans:
    return tuple(sorted(_days(start, end) for _, start, end, _ in moved["memberships"]))


def _imported_days(moved: dict[str, Any]) -> Spans:
    return tuple(sorted(_days(start, end) for start, end in moved.get("imported_days", ())))


def _own_days(moved: dict[str, Any], present: Spans, whole: Spans) -> Spans:
    """Return the days on which the survivor was a member before the merge."""
    if "own_days" in moved:
        return tuple(_days(start, end) for start, end in moved["own_days"])
    # Release 1.0.0 did not store them. A row made at the merge is newer than any of their own.
    made = set(moved["gained"]) - {key for key, *_ in moved["memberships"]}
    older = (
        span
        for span in present
        if span.key not in moved["gained"] and not (made and (span.key or 0) > min(made))
    )
    return _without(tuple(older), whole)


def _without(spans: Spans, days: Spans) -> Spans:
    return tuple(part._replace(key=None) for span in spans for part in uncovered(span, days))


def _within(spans: Spans, days: Spans) -> Spans:
    return _without(spans, _without(spans, days))


def _runs_touching(spans: Spans, days: Spans) -> Spans:
    """Return each unbroken run of spans that overlaps those days."""
    runs: list[list[Span]] = []
    for span in spans:
        if runs and runs[-1][-1].adjoins(span):
            runs[-1].append(span)
        else:
            runs.append([span])
    touching = (run for run in runs if any(span.overlaps(each) for span in run for each in days))
    return tuple(span for run in touching for span in run)


def _kept(present: Spans, going: Spans) -> Spans:
    """Return what is left of the rows. One that is cut keeps its id for its first part."""
    return tuple(
        part._replace(key=None if place else span.key)
        for span in present
        for place, part in enumerate(uncovered(span, going))
    )
