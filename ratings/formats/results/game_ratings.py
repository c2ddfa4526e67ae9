"""Fill in missing ratings from those that a file gives for other games."""

from datetime import date

from ratings.formats.event import Event
from ratings.formats.parsing.fields import some_names
from ratings.formats.results.persons import persons_of
from ratings.words import say


def fill_ratings(event: Event) -> None:
    """Give each entrant their earliest rating, and a game without one the latest before it."""
    if not any(game.white_rating or game.black_rating for game in event.pairings):
        return
    persons = persons_of(event)
    earliest: dict[int, int] = {}
    latest: dict[int, int] = {}
    varying, lacking = set(), set()
    for game in sorted(event.pairings, key=lambda each: (each.day or date.max, each.round or 0)):
        for entrant, side in ((game.white, "white_rating"), (game.black, "black_rating")):
            person = persons[entrant]
            if rating := getattr(game, side):
                latest[person] = rating
                if earliest.setdefault(person, rating) != rating:
                    varying.add(person)
            else:
                lacking.add(person)
                if person in varying:
                    setattr(game, side, latest[person])
    for each, person in zip(event.entrants, persons, strict=True):
        each.rating = each.rating or earliest.get(person)
    if unsure := [event.entrants[person] for person in sorted(varying & lacking)]:
        cause = say(
            "Some players have different ratings in some games and none in others: {names}. "
            "For a guest, such a game takes the last rating before it, or else the first.",
            names=some_names(each.label for each in unsure),
        )
        event.warn(cause, unsure[0].line)
