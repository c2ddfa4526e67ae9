"""Find entrants of one event who were matched to the same person."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from ratings.formats.event import Entrant, Event
from ratings.names.folding import name_key
from ratings.names.likeness import Likeness
from ratings.reports.matching.match import Candidate, Decision, Match
from ratings.words import say


def join_doubles(event: Event, matches: Sequence[Match]) -> None:
    """Set `same_as`, or raise a doubt where only the name says that they are one member."""
    groups = list(_groups(event, matches))
    if not groups:
        return
    busy = _engagements(event, {match.entrant for group in groups for match in group})
    for group in groups:
        names = {event.entrants[match.entrant].name for match in group}
        engagements = [each for match in group for each in busy[match.entrant]]
        if len(names) < len(group) or len(set(engagements)) < len(engagements):
            group = _keep_firm(group)
        for match in group[1:]:
            match.same_as = group[0].entrant


def _groups(event: Event, matches: Sequence[Match]) -> Iterator[list[Match]]:
    first: dict[Hashable, Match] = {}
    groups: dict[Hashable, list[Match]] = {}
    for match in matches:
        if match.decision in (Decision.DOUBT, Decision.UNKNOWN):
            continue
        person = match.key or (match.decision, *_description(event.entrants[match.entrant]))
        if first.setdefault(person, match) is not match:
            groups.setdefault(person, [first[person]]).append(match)
    yield from groups.values()


def _description(entrant: Entrant) -> tuple[object, ...]:
    ids = (entrant.member_id, entrant.fide_id, entrant.unsure_id)
    return name_key(entrant.name), ids, entrant.birth_year


def _engagements(event: Event, entrants: set[int]) -> dict[int, set[Hashable]]:
    """Return each entrant's rounds or games. One person cannot be in the same one twice."""
    busy: dict[int, set[Hashable]] = defaultdict(set)
    for place, pairing in enumerate(event.pairings):
        for side in entrants.intersection((pairing.white, pairing.black)):
            busy[side].add((pairing.round, pairing.day) if pairing.round else place)
    return busy


def _keep_firm(group: list[Match]) -> list[Match]:
    """Keep the matches made by id or by hand, and turn the other links into doubts."""
    firm = []
    for match in group:
        if match.player is None:
            continue
        if match.by_id or match.settled:
            firm.append(match)
            continue
        match.candidates = match.candidates or [Candidate(match.player, Likeness.SAME)]
        match.decision, match.player = Decision.DOUBT, None
        match.reason = say("Another entrant seems to be the same player.")
    return firm
