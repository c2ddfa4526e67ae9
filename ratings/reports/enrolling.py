"""Making members of the unknown names in imported files, with nobody there to ask."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from ratings.base.changes import record_change
from ratings.lists.erased_names import erased_among
from ratings.names.likeness import Likeness
from ratings.players.models import Membership, Player
from ratings.reports.club.joining import first_day_to_join
from ratings.reports.matching.match import FoundPlayer
from ratings.reports.strangers import Attendee, enrol, find_attendees
from ratings.reports.twins import Person, twins_of
from ratings.tournaments.models import Game, Report
from ratings.words import Message, first_few, say

# Not for the translators: only the command line, which speaks English, shows these.
ENROLLED = "New members: {count} ({names})."
TWINS = "“{name}” and “{other}” are now two members. If they are one person, merge them."
RESPELT = "“{name}” is taken to be “{other}”, who has the same games on record."
Twins = Mapping[Attendee, Sequence[Person]]


class Enrolment:
    """Enrols for one run of the import, whose files may come in any order."""

    def __init__(self) -> None:
        self._enrolled: set[int] = set()

    def take(self, drafts: Sequence[Report]) -> list[Message]:
        """Enrol the strangers, save the drafts' answers, and return what to tell.

        A name that is only like a member's is a newcomer's, unless it comes with that member's
        games. Namesakes and ids that do not fit stay doubts, and an erased name stays a guest's.
        """
        attendees = find_attendees(drafts)
        strangers = [each for each in attendees if not each.player and _is_new_name(each)]
        erased = erased_among(each.name for each in strangers)
        strangers = [each for each in strangers if each.name not in erased]
        twins = twins_of(strangers)
        respelt = _respelt(twins, attendees)
        for stranger, player in respelt.items():
            stranger.take_seats(player.key)
        new = [each for each in strangers if each not in respelt]
        for each in attendees:
            if each.player and each.needs_answer:
                each.take_seats(each.player.key)
            if each.player:
                self._reach_back(each, each.player.key)
        told = list(_told(new, twins, respelt))
        self._enrolled |= {player.pk for player in enrol(new, drafts, None, first_day_to_join())}
        for draft in drafts:
            draft.save(update_fields=["choices"])
        return told

    def _reach_back(self, member: Attendee, key: int) -> None:
        """Let someone whom an earlier file enrolled be a member from this file's older game."""
        if key not in self._enrolled:
            return
        day = max(member.first_day, first_day_to_join())
        if Membership.objects.filter(player=key, start__gt=day).update(start=day):
            what = say("Member from their first game, on {day}.", day=day)
            record_change(None, Player.objects.get(pk=key), what)


def _is_new_name(stranger: Attendee) -> bool:
    claimed = (each.likeness is Likeness.SAME or "id" in each.agrees for each in stranger.may_be)
    return bool(stranger.name) and not any(claimed)


def _respelt(twins: Twins, attendees: Sequence[Attendee]) -> dict[Attendee, FoundPlayer]:
    """Find the members whose games on record the file now gives to a like name."""
    present = {each.player: each for each in attendees if each.player}
    found: dict[Attendee, FoundPlayer] = {}
    for stranger, others in twins.items():
        for player in (each for each in others if isinstance(each, FoundPlayer)):
            missing = _meetings_on_record(player) - _meetings(present.get(player))
            if missing & _meetings(stranger):
                found.setdefault(stranger, player)
    return found


def _meetings(person: Attendee | None) -> set[tuple[date, int | None]]:
    met = person.meetings if person else ()
    return {(day, other.player.key) for day, other in met if other.player}


def _meetings_on_record(player: FoundPlayer) -> set[tuple[date, int | None]]:
    games = Game.objects.filter(dropped=False).of_players(player.key)
    rows = games.values_list("day", "white__player", "black__player")
    return {(day, black if white == player.key else white) for day, white, black in rows}


def _told(
    new: Sequence[Attendee], twins: Twins, respelt: Mapping[Attendee, FoundPlayer]
) -> Iterator[Message]:
    if new:
        names = first_few([each.name for each in new])
        yield Message(ENROLLED, {"count": len(new), "names": names})
    for one, others in twins.items():
        other = respelt.get(one, others[0])
        yield Message(RESPELT if one in respelt else TWINS, {"name": one.name, "other": other.name})
