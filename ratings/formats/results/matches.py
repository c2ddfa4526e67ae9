"""Recognising a match between two players, which FIDE rates by rules of its own."""

from ratings.formats.event import Event
from ratings.formats.results.persons import persons_of

MOST_SPELLINGS = 20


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
