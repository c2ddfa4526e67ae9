"""Making members of the unknown names in imported files, with nobody there to ask."""

from collections.abc import Iterator, Sequence

from ratings.base.changes import record_change
from ratings.players.models import Membership, Player
from ratings.reports.strangers import Attendee, enrol, find_attendees
from ratings.reports.twins import twins_of
from ratings.tournaments.models import Report
from ratings.words import Message, first_few, say

# Not for the translators: only the command line, which speaks English, shows these.
ENROLLED = "New members: {count} ({names})."
TWINS = "“{name}” and “{other}” are now two members. If they are one person, merge them."


class Enrolment:
    """Enrols for one run of the import, whose files may come in any order."""

    def __init__(self) -> None:
        self._enrolled: set[int] = set()

    def take(self, drafts: Sequence[Report]) -> list[Message]:
        """Enrol the strangers, save the drafts' answers, and return what to tell.

        A name like that of a player on record stays a doubt, unless the two played each other.
        """
        attendees = find_attendees(drafts)
        new = [each for each in attendees if not (each.player or each.may_be) and each.name]
        for each in attendees:
            if each.player and each.needs_answer:
                each.take_seats(each.player.key)
            if each.player:
                self._reach_back(each, each.player.key)
        told = list(_told(new))
        self._enrolled |= {player.pk for player in enrol(new, drafts, None)}
        for draft in drafts:
            draft.save(update_fields=["choices"])
        return told

    def _reach_back(self, member: Attendee, key: int) -> None:
        """Let someone whom an earlier file enrolled be a member from this file's older game."""
        later = Membership.objects.filter(player=key, start__gt=member.first_day)
        if key in self._enrolled and later.update(start=member.first_day):
            what = say("Member from their first game, on {day}.", day=member.first_day)
            record_change(None, Player.objects.get(pk=key), what)


def _told(new: Sequence[Attendee]) -> Iterator[Message]:
    if new:
        names = first_few([each.name for each in new])
        yield Message(ENROLLED, {"count": len(new), "names": names})
    for one, others in twins_of(new).items():
        yield Message(TWINS, {"name": one.name, "other": others[0].name})
