"""Record dated transfers, lapses and returns, so that an old list shows the club of its day."""

from datetime import date
from itertools import pairwise

from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.changes import record_change
from ratings.base.locks import lock_records
from ratings.players import spans
from ratings.players.models import Club, Player
from ratings.players.spans import Spans
from ratings.players.stored_spans import spans_of, store_spans
from ratings.words import Message, Refusal, joined, say

BACKDATED = say("That day is before the last published list. Check its corrections.")


@transaction.atomic
def transfer(player: Player, club: Club, day: date, by: User | None = None) -> Message:
    """Move the player to `club`, with `day` as their first day there."""
    before = _locked_spans(player)
    if not any(span.covers(day) for span in before):
        raise Refusal(
            say("This player is not a member on {day}. Record a return instead.", day=day)
        )
    reached = _up_to_next_move(before, day)
    later = before[len(reached) :]
    after = spans.transferred(reached, day, club.code) + later
    if after == before:
        raise Refusal(say("This player is already in {club} on {day}.", club=club, day=day))
    what = say("Transferred to {club} on {day}.", club=club, day=day)
    if later and later[0].club != club.code:
        stays = say("Their membership from {day} stays as it was recorded.", day=later[0].start)
        what = joined(what, stays)
    return _store(player, before, after, what, by)


def _up_to_next_move(before: Spans, day: date) -> Spans:
    """Return the spans up to that of `day`, and its renewals in the same club."""
    count = sum(span.start <= day for span in before)
    for span, following in pairwise(before[count - 1 :]):
        if not (span.adjoins(following) and span.club == following.club):
            break
        count += 1
    return before[:count]


@transaction.atomic
def lapse(player: Player, day: date, by: User | None = None) -> Message:
    """End the player's membership, with `day` as their first day without it."""
    before = _locked_spans(player)
    after = spans.lapsed(before, day)
    last = after[-1].end if after else spans.ALWAYS
    if after == before:
        ended = max(day, last + spans.ONE_DAY)
        raise Refusal(say("This membership has already ended by {day}.", day=ended))
    what = say("Lapsed from {day}.", day=day)
    if last >= day:
        what = say("Lapsed after {day}, their first day, which stays on record.", day=last)
    if len(after) < len(before):
        removed = say("Later memberships removed: {count}.", count=len(before) - len(after))
        what = joined(what, removed)
    return _store(player, before, after, what, by)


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
    lock_records()
    if not Player.objects.filter(pk=player.pk, erased=False, merged_into=None).exists():
        raise Refusal(say("This record was merged or erased, so it cannot change."))
    return spans_of(player)


def _store(player: Player, before: Spans, after: Spans, what: Message, by: User | None) -> Message:
    store_spans([(player.pk, before, after)])
    values = {"memberships": spans.describe_change(before, after)}
    record_change(by, player, what, values=values)
    return what
