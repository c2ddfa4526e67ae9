"""The files' events as the engine's games, in the order in which the database counts them."""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np

from ratings.engine.columns import GUEST, NO_RATING, Flags, Games
from ratings.engine.ordering import EventHeading, counting_order, event_numbers
from ratings.formats.event import Event
from ratings.offline.files import Source, naming
from ratings.words import Refusal, say

COLUMNS = (
    *("event", "sequence", "round", "day", "white", "black", "score", "withheld", "played"),
    *("white_rating", "black_rating", "table", "white_place", "black_place"),
)


def games_of(sources: Sequence[Source], rows: Sequence[Sequence[int]], joined: Flags) -> Games:
    """`rows` has each event's entrants. Those who have not `joined` yet are guests."""
    events = [event for source in sources for event in source.events]
    record = np.dtype([(column, np.int32) for column in COLUMNS])
    table = np.fromiter(_records(sources, rows), record, sum(len(e.pairings) for e in events))
    headings = list(map(_heading, events))
    order = counting_order(
        headings, table["event"], table["day"], table["round"], table["sequence"]
    )
    columns = {column: table[column][order] for column in COLUMNS[3:]}
    for side in ("white", "black"):
        known = np.append(joined, False)[columns[side]]
        columns[side][~known] = GUEST
        columns[f"{side}_rating"][known] = NO_RATING
    event = table["event"][order]
    return Games.build(
        len(table),
        event=event_numbers(headings)[event],
        event_start=np.array([heading.start.toordinal() for heading in headings])[event],
        event_end=np.array([heading.end.toordinal() for heading in headings])[event],
        in_match=np.array([each.system == "match" for each in events])[event],
        **columns,
    )


def _heading(event: Event) -> EventHeading:
    return EventHeading(event.name, event.start or date.min, event.end or date.min)


def _records(sources: Sequence[Source], rows: Sequence[Sequence[int]]) -> Iterator[tuple[int, ...]]:
    named = ((source.name, event) for source in sources for event in source.events)
    for number, ((name, event), found) in enumerate(zip(named, rows, strict=True)):
        with naming(name):
            yield from _event_records(number, event, found)


def _event_records(number: int, event: Event, found: Sequence[int]) -> Iterator[tuple[int, ...]]:
    entrants, end = event.entrants, _heading(event).end
    for sequence, game in enumerate(event.pairings):
        white, black = found[game.white], found[game.black]
        if white == black != GUEST:
            cause = say(
                "{white} and {black} are one player, who is paired with themselves.",
                white=entrants[game.white].label,
                black=entrants[game.black].label,
            )
            raise Refusal(cause, game.line)
        yield (
            number,
            sequence,
            game.round or 0,
            (game.day or end).toordinal(),
            white,
            black,
            game.white_score,
            (2 - game.white_score - game.black_score) * game.played,
            game.played,
            game.white_rating or entrants[game.white].rating or NO_RATING,
            game.black_rating or entrants[game.black].rating or NO_RATING,
            game.table,
            game.white_place,
            game.black_place,
        )
