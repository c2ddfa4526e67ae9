"""Dated transfers, lapses and returns, so that an old list shows the club of its day."""

from datetime import date

from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.changes import record_change
from ratings.players import spans
from ratings.players.models import Club, Player
from ratings.players.spans import Spans
from ratings.players.stored_spans import lock_memberships, spans_of, store_spans
from ratings.words import Message, Refusal, say

BACKDATED = say("That day is before the last published list. Check its corrections.")


@transaction.atomic
def transfer(player: Player, club: Club, day: date, by: User | None = None) -> Message:
    """`day` is the first in the new club."""
    before = _locked_spans(player)
    if not any(span.covers(day) for span in before):
        raise Refusal(
            say("This player is not a member on {day}. Record a return instead.", day=day)
        )
    later = next((span.start for span in before if span.start > day), spans.FOR_GOOD)
    reached = tuple(span for span in before if span.start < later)
    after = spans.transferred(reached, day, club.code) + before[len(reached) :]
    if after == before:
        raise Refusal(say("This player is already in {club} on {day}.", club=club, day=day))
    return _store(
        player, before, after, say("Transferred to {club} on {day}.", club=club, day=day), by
    )


@transaction.atomic
def lapse(player: Player, day: date, by: User | None = None) -> Message:
    """`day` is the first on which they are no member."""
    before = _locked_spans(player)
    after = spans.lapsed(before, day)
    if after == before:
        raise Refusal(say("This membership has already ended by {day}.", day=day))
    return _store(player, before, after, say("Lapsed from {day}.", day=day), by)


@transaction.atomic
def rejoin(player: Player, club: Club | None, day: date, by: User | None = None) -> Message:
    before = _locked_spans(player)
    if before and before[-1].end >= day:
        raise Refusal(
            say("This player is a member on {day} or later. Choose a day after that.", day=day)
        )
    after = spans.renewed(before, day, club.code if club else None)
    return _store(player, before, after, say("Returned on {day}.", day=day), by)


def _locked_spans(player: Player) -> Spans:
    lock_memberships()
    if not Player.objects.filter(pk=player.pk, erased=False, merged_into=None).exists():
        raise Refusal(say("This record was merged or erased, so it cannot change."))
    return spans_of(player)


def _store(player: Player, before: Spans, after: Spans, what: Message, by: User | None) -> Message:
    store_spans([(player.pk, before, after)])
    values = {"memberships": spans.describe_change(before, after)}
    record_change(by, player, what, values=values)
    return what
