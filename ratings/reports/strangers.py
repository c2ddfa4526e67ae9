"""The people in some drafts who are not on record, and making members of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import count

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.formats.event import Entrant
from ratings.formats.results.persons import persons_of
from ratings.names.folding import fold
from ratings.names.likeness import Likeness, same_name_keys
from ratings.players.models import Player
from ratings.players.numbers import next_member_number
from ratings.reports.matching.entrants import Choice, match_entrants
from ratings.reports.matching.ids import GivenIds, given_ids
from ratings.reports.matching.match import Candidate, Decision, FoundPlayer, Match
from ratings.reports.recording.new_players import add_member
from ratings.reports.reviewing import lists_of
from ratings.tournaments.models import Report


@dataclass(eq=False)
class Attendee:
    """One person, in however many of the drafts. Without a `player`, they are a stranger."""

    entrant: Entrant
    ids: GivenIds
    player: FoundPlayer | None = None
    candidates: Sequence[Candidate] = ()
    """The players on record whom a stranger may be."""
    seats: list[tuple[Report, int]] = field(default_factory=list)
    """Each draft and entrant index that stands for them."""
    needs_answer: bool = False
    """Whether matching leaves a doubt about this member, though only they have just that name."""
    opponents: set["Attendee"] = field(default_factory=set)
    meetings: set[tuple[date, "Attendee"]] = field(default_factory=set)
    """Each opponent, with the day."""
    games: int = 0
    first_day: date = date.max

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.entrant.name

    @property
    def may_be(self) -> list[Candidate]:
        """The candidates, except those whom they played."""
        met = {each.player for each in self.opponents}
        return [each for each in self.candidates if each.player not in met]

    def differs_from(self, entrant: Entrant, ids: GivenIds) -> bool:
        """Tell whether an id or the birth year shows the entrant to be someone else."""
        facts = zip((*self.ids, self.entrant.birth_year), (*ids, entrant.birth_year), strict=True)
        return any(own and other and own != other for own, other in facts)

    def take_seats(self, choice: Choice) -> None:
        """Answer in each draft who they are. The drafts are not saved."""
        for draft, at in self.seats:
            draft.choices[str(at)] = choice


def find_attendees(drafts: Iterable[Report]) -> list[Attendee]:
    """List everyone in the drafts, except ids without a name that nobody has. Stores nothing."""
    register = _Register()
    for draft in drafts:
        people, last_day, tables = register.enter(draft), draft.span()[1], set()
        for place, game in enumerate(draft.event.pairings):
            sides = people.get(game.white), people.get(game.black)
            for one, other in (sides, sides[::-1]):
                if one is None:
                    continue
                one.first_day = min(one.first_day, game.day or last_day)
                one.games += (one, game.table or -place - 1) not in tables
                tables.add((one, game.table or -place - 1))
                if other:
                    one.opponents.add(other)
                    one.meetings.add((game.day or last_day, other))
    return register.everyone


class _Register:
    def __init__(self) -> None:
        self.everyone: list[Attendee] = []
        self._by_key: dict[int | str, list[Attendee]] = defaultdict(list)
        """Members by player id, and strangers by each of their name's keys."""

    def enter(self, draft: Report) -> dict[int, Attendee]:
        """Return the draft's people by entrant index."""
        rating_list = next(iter(lists_of(draft)), None)
        matches, kind = match_entrants(
            draft.event, draft.span()[1], rating_list, id_kind=draft.id_kind
        )
        people: dict[int, Attendee] = {}
        firsts = persons_of(draft.event)
        claims = Counter(matches[at].player or _only_namesake(matches[at]) for at in set(firsts))
        for match, first in zip(matches, firsts, strict=True):
            entrant = draft.event.entrants[match.entrant]
            if match.decision is Decision.UNKNOWN:
                continue
            namesake = None if match.player else _only_namesake(match)
            if namesake and claims[namesake] == 1:
                match.player = namesake
            person = people.get(first) or self._find(entrant, kind, match, draft)
            person.seats.append((draft, match.entrant))
            person.needs_answer |= bool(namesake and match.player)
            people[match.entrant] = person
        return people

    def _find(self, entrant: Entrant, kind: str, match: Match, draft: Report) -> Attendee:
        ids, player = given_ids(entrant, kind), match.player
        keys: list[int | str] = [player.key] if player else [*same_name_keys(fold(entrant.name))]
        for known in (each for key in keys for each in self._by_key[key]):
            # Namesakes whom one event keeps apart are two people.
            if player or not (known.seats[-1][0] is draft or known.differs_from(entrant, ids)):
                return known
        self.everyone.append(Attendee(entrant, ids, player, () if player else match.candidates))
        for key in keys:
            self._by_key[key].append(self.everyone[-1])
        return self.everyone[-1]


def _only_namesake(match: Match) -> FoundPlayer | None:
    """Return the one player with just this name, so that “Tom” stays Tom beside “Tom Claes”."""
    same = [each for each in match.candidates if each.likeness is Likeness.SAME]
    by_id = any("id" in each.agrees for each in match.candidates)
    return same[0].player if len(same) == 1 and not (same[0].differs or by_id) else None


def enrol(
    strangers: Sequence[Attendee],
    drafts: Sequence[Report],
    by: User | None,
    earliest: date = date.min,
) -> list[Player]:
    """Make members of the strangers from their first game, or from `earliest` if that is later.

    Each keeps the id in their file if it is free. Call it with the records locked.
    """
    players = []
    for stranger, member_id in zip(strangers, _member_ids(strangers, drafts), strict=True):
        fide_id = stranger.ids.fide_id
        if fide_id and Player.objects.filter(fide_id=fide_id).exists():
            fide_id = ""
        start = min(max(stranger.first_day, earliest), timezone.localdate())
        players.append(add_member(stranger.entrant, member_id, fide_id, start, by))
        stranger.take_seats(players[-1].pk)
    return players


def _member_ids(strangers: Sequence[Attendee], drafts: Sequence[Report]) -> Iterator[str]:
    given = {each.ids.member_id for each in strangers} - {""}
    free = {each for each in given if not Player.objects.filter(member_id=each).exists()}
    # An id in the file that nobody has must not come to mean one of these people.
    used = given | {entrant.member_id for draft in drafts for entrant in draft.event.entrants}
    numbers = (str(each) for each in count(next_member_number()) if str(each) not in used)
    for stranger in strangers:
        yield stranger.ids.member_id if stranger.ids.member_id in free else next(numbers)
        free.discard(stranger.ids.member_id)
