"""The people in one tournament, on record or in reports that are not accepted yet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ratings.formats.event import Entrant
from ratings.lists.erased_names import erased_among
from ratings.names.folding import name_key
from ratings.reports.comparing.people import Person, participants
from ratings.reports.matching.directory import Directory
from ratings.reports.matching.match import Match
from ratings.tournaments.models import Participant, Report


class Sides:
    """Gives each person a side: their participant's id, or a negative one until they have one."""

    def __init__(self, tournament_id: int | None) -> None:
        taking_part = Participant.objects.filter(tournament=tournament_id or 0)
        self.persons = participants(list(taking_part.values_list("pk", flat=True)))
        self._of_player = {
            person.player: side for side, person in reversed(self.persons.items()) if person.player
        }
        self.merged = {
            side: first
            for side, person in self.persons.items()
            if (first := self._of_player.get(person.player or 0, side)) != side
        }
        """Maps a duplicate participant's id to that of the same player's first."""

    def of_matches(self, entrants: Sequence[Entrant], matches: Sequence[Match]) -> list[int]:
        """Return the side of each entrant of the report under review."""
        firsts = [match for match in matches if match.same_as is None]
        erased = self._erased([entrants[match.entrant].name for match in firsts if not match.key])
        names = (entrants[match.entrant].name or _name(match, entrants) for match in firsts)
        persons = (
            Person(match.key or erased.get(name), name)
            for match, name in zip(firsts, names, strict=True)
        )
        found = dict(
            zip((m.entrant for m in firsts), self._enter(persons, is_sent=False), strict=True)
        )
        return [found[m.entrant if m.same_as is None else m.same_as] for m in matches]

    def of_sent(self, report: Report) -> list[int]:
        """Return the side of each entrant of another report, by the links stored with it."""
        players = Directory().find("id", set(filter(None, report.links)))
        persons = (
            Person(players[link][0].key, entrant.name or players[link][0].name)
            if link in players
            else Person(link, entrant.label)
            for entrant, link in zip(report.event.entrants, report.links, strict=False)
        )
        return self._enter(persons, is_sent=True)

    def _erased(self, names: Sequence[str]) -> dict[str, int]:
        """Find the erased participants among these names, unless two of them may be meant."""
        if not any(person.erased for person in self.persons.values()):
            return {}
        players = erased_among(names)
        claims = Counter(players.get(name) for name in names)
        return {
            name: player
            for name, player in players.items()
            if player and player in self._of_player and claims[player] == 1
        }

    def _enter(self, persons: Iterable[Person], is_sent: bool) -> list[int]:
        namesakes = defaultdict(list)
        for side, person in self.persons.items():
            # Someone who had no link when a report was sent may have become a member since.
            if person.player is None or is_sent:
                namesakes[name_key(person.name)].append(side)
        sides, taken = [], set[int]()
        for person in persons:
            side = self._of_player.get(person.player or 0, 0)
            if not side and namesakes:
                alike = (each for each in namesakes[name_key(person.name)] if each not in taken)
                side = next((e for e in alike if not (person.player and self.persons[e].player)), 0)
            is_new = not side
            side = side or -1 - len(self.persons)
            # A guest on record stays a guest until the report that links them is accepted.
            if is_new or (is_sent and side < 0 and person.player):
                self.persons[side] = person
                if person.player:
                    self._of_player[person.player] = side
            sides.append(side)
            taken.add(side)
        return sides


def _name(match: Match, entrants: Sequence[Entrant]) -> str:
    return match.player.name if match.player else entrants[match.entrant].label
