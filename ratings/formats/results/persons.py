"""Find the entrants who are one person, and recognise a match between two players."""

from collections import defaultdict

from ratings.formats.event import Event
from ratings.names.folding import fold
from ratings.names.likeness import same_name_keys

TYPED_FORMATS = ("games", "placings", "lines")
"""In these, one person may be spelt in two ways. Elsewhere, two entrants are two people."""
MOST_SPELLINGS = 20


def persons_of(event: Event) -> list[int]:
    """Return for each entrant the index of the first entrant who is the same person.

    Those with one id are the same, and so are namesakes unless ids or a game tell them apart.
    """
    persons = list(range(len(event.entrants)))
    if event.format not in TYPED_FORMATS:
        return persons
    firsts: dict[str, int] = {}
    first_named: dict[str, int] = {}
    namesakes = defaultdict(list)
    for index, entrant in enumerate(event.entrants):
        if entrant.member_id:
            persons[index] = firsts.setdefault(entrant.member_id, index)
        if entrant.name and (keys := same_name_keys(fold(entrant.name))):
            namesakes[min(first_named.setdefault(key, index) for key in keys)].append(index)
    groups = [group for group in namesakes.values() if len(group) > 1]
    group_of = {index: group[0] for group in groups for index in group}
    opposed = {
        group_of[game.white]
        for game in (event.pairings if groups else ())
        if game.white in group_of and group_of[game.white] == group_of.get(game.black)
    }
    for group in groups:
        member_ids = {event.entrants[index].member_id for index in group} - {""}
        fide_ids = {event.entrants[index].fide_id for index in group} - {""}
        if len(member_ids) < 2 and len(fide_ids) < 2 and group[0] not in opposed:
            first = min(persons[index] for index in group)
            for index in group:
                persons[index] = first
    for index, first in enumerate(persons):
        persons[index] = persons[first]
    return persons


def is_match(event: Event) -> bool:
    """Tell whether the event is several games between two players, and nobody else takes part.

    Two games under one round number are a round of something larger, and so is a team's board.
    """
    games = event.pairings
    if len(games) < 2 or event.system == "league" or event.has_placings:
        return False
    if len(games) == 2 and games[0].round and games[0].round == games[1].round:
        return False
    return len(event.entrants) <= MOST_SPELLINGS and len(set(persons_of(event))) == 2
