"""The events of a file of past results, with their people found and their games as rows."""

from dataclasses import dataclass
from datetime import date, timedelta

from ratings.formats.event import Event
from ratings.history.entrants import Entrants, Side
from ratings.reports.comparing.rows import Row, rows_of
from ratings.tournaments.models import Category
from ratings.words import Refusal, say


@dataclass
class PastEvent:
    event: Event
    start: date
    end: date
    sides: list[Side]
    side_of: list[int]
    """For each entrant, an index in `sides`. Two spellings of one member share it."""
    rows: list[Row]
    """Their `white` and `black` are indexes in `sides`."""

    @classmethod
    def of(cls, event: Event, entrants: Entrants, category: Category) -> "PastEvent":
        _check_scoring(event, category)
        sides: list[Side] = []
        side_of, places = [], dict[int, int]()
        for side in map(entrants.side_of, event.entrants):
            place = places.setdefault(side.player, len(sides)) if side.player else len(sides)
            if place == len(sides):
                sides.append(side)
            side_of.append(place)
        rated_on = entrants.day
        eve = rated_on - timedelta(days=1)
        last_day = event.end or event.start or eve
        stand_in = last_day if last_day <= rated_on else max(eve, event.start or eve)
        rows = list(rows_of(event, side_of, stand_in))
        for row, pairing in zip(rows, event.pairings, strict=True):
            if row.white == row.black:
                cause = say(
                    "{name} is paired with themselves. Correct one of the two players.",
                    name=event.entrants[pairing.white].label,
                )
                raise Refusal(cause, pairing.line)
            if row.day > rated_on:
                cause = say(
                    "This game was played on {day}, so the list of {before} cannot have rated it. "
                    "Check the game's date, and the file's rating date.",
                    day=row.day,
                    before=rated_on,
                )
                raise Refusal(cause, pairing.line)
        days = {row.day for row in rows} | {event.start or stand_in, last_day}
        return cls(event, min(days), max(days), sides, side_of, rows)


def _check_scoring(event: Event, category: Category) -> None:
    draughts = event.category == "draughts" and "draughts" not in (category.slug, category.scoring)
    if draughts or event.has_placings != (category.scoring == Category.Scoring.PLACINGS):
        raise Refusal(
            say(
                "These results are not scored as those of the category {category} are. "
                "Check that they belong to this list.",
                category=category,
            )
        )
