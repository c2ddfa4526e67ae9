"""Plan the erasure of a player or a guest, and carry it out."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.base.locks import consistent_read
from ratings.lists.dates import first_open_day
from ratings.members.erasing.identity import Person
from ratings.members.erasing.plan import Plan
from ratings.members.erasing.uploads import Archive
from ratings.names.folding import fold
from ratings.names.mentions import blot
from ratings.players.merged_records import surviving
from ratings.players.models import Player
from ratings.players.spans import lapsed
from ratings.players.stored_spans import spans_of, store_spans
from ratings.tournaments.locking import locked_records
from ratings.words import Message, Refusal, say

Progress = Callable[[int, int], None]


class Approval(NamedTuple):
    """The plan that staff saw, and the keys of the traces that they ticked."""

    fingerprint: str
    ticked: Collection[str]


class PlanChanged(Refusal):
    """The records no longer give the plan that staff saw. `plan` is the one they give now."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(
            say(
                "The records have changed since the preview, so nothing was erased. "
                "Go back to the preview, which now shows them as they are."
            )
        )
        self.plan = plan


def plan_erasure(who: Player | str, progress: Progress | None = None) -> Plan:
    """Find all that erasing a player, or a guest of this name, can change. It stores nothing."""
    archive = _searched_for(who, progress)
    with consistent_read():
        return _plan(who, archive)


def erase(
    who: Player | str,
    reason: str,
    by: User | None,
    approval: Approval | None = None,
    progress: Progress | None = None,
) -> Message:
    """Erase what staff approved or, without a preview, all that is sure."""
    archive = _searched_for(who, progress)
    with locked_records():
        plan = _plan(who, archive)
        if approval and approval.fingerprint != plan.fingerprint:
            raise PlanChanged(plan)
        person, chosen = plan.person, plan.chosen(approval.ticked if approval else None)
        if person.player:
            before = spans_of(person.player)
            store_spans([(person.player.pk, before, lapsed(before, first_open_day()))])
        elif person.namesakes and not approval:
            raise Refusal(erase_them_on_their_page(person.namesakes[0]))
        elif not chosen:
            raise Refusal(say("Nothing was ticked, so nothing was erased."))
        what, reason = plan.summary(chosen), blot(reason, person.finder.find(reason))
        record_change(by, person.player or Player(), what, reason=reason)
        plan.carry_out(chosen)
    return what


def erase_person(player: Player, reason: str, by: User | None = None) -> Message:
    """Erase a player. Their member id stays, so that an import does not bring them back."""
    return erase(surviving(player), reason, by)


def erase_guest(name: str, reason: str, by: User | None = None) -> Message:
    """Erase someone who has no record, and is known only by their name in reports."""
    return erase(name, reason, by)


def check_erasable(who: Player | str) -> None:
    """Refuse a guest's name of one word, and a record that is no longer in use."""
    if isinstance(who, str):
        if len(fold(who).split()) < 2:
            raise Refusal(say("Give the surname and the given name."))
        return
    state = Player.objects.filter(pk=who.pk).values_list("erased", "merged_into").first()
    if state is None:
        raise Refusal(say("This record was deleted before it could be erased."))
    if state[0]:
        raise Refusal(say("Player {id} has been erased already.", id=who.member_id))
    if state[1]:
        cause = say(
            "A merge has changed player {id}, so nothing was erased. Look at the record again.",
            id=who.member_id,
        )
        raise Refusal(cause)


def erase_them_on_their_page(namesake: Player) -> Message:
    return say(
        "Player {id} has this name. If it is the same person, erase them on their page.",
        id=namesake.member_id,
    )


def _searched_for(who: Player | str, progress: Progress | None) -> Archive:
    """Read the files before any lock is taken, since that takes longest."""
    archive = Archive()
    archive.search(_person(who), progress)
    return archive


def _plan(who: Player | str, archive: Archive) -> Plan:
    plan = Plan(_person(who), archive)
    if isinstance(who, str) and not plan.traces:
        if plan.person.namesakes:
            raise Refusal(erase_them_on_their_page(plan.person.namesakes[0]))
        raise Refusal(
            say("Nothing on record has this name, so nothing was erased. Check its spelling.")
        )
    return plan


def _person(who: Player | str) -> Person:
    check_erasable(who)
    return Person(guest=who) if isinstance(who, str) else Person(who)
