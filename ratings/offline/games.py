"""Build the engine's `Games`. Files and the database both use this, so they rate alike."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import numpy as np

from ratings.engine.columns import GUEST, NO_RATING, Flags, Games, Ints
from ratings.engine.ordering import EventHeading, counting_order, event_numbers, event_turns
from ratings.formats.event import Event
from ratings.offline.files import Source, naming
from ratings.words import Refusal, say

PAIRING_COLUMNS = (
    *("tournament", "sequence", "round", "day", "white_player", "black_player", "score"),
    *("black_score", "played", "white_rating", "black_rating", "table"),
    *("white_place", "black_place", "white_participant", "black_participant"),
)
UNCHANGED_COLUMNS = ("score", "played", "day", "table", "white_place", "black_place")
TELLING_COLUMNS = ("day", "white", "black", "score", "played", "white_rating", "black_rating")


def engine_games(
    events: Sequence[tuple[EventHeading, str]], columns: Mapping[str, Ints]
) -> tuple[Games, Ints]:
    """Return the games in counting order, and the row of `columns` that each came from.

    `columns` has the `PAIRING_COLUMNS`. Its `tournament` indexes `events`, each a heading and a
    system, and its players are rows of the standings or `GUEST`.
    """
    headings = [heading for heading, _ in events]
    order = counting_order(
        headings, columns["tournament"], columns["day"], columns["round"], columns["sequence"]
    )
    given = {name: columns[name][order] for name in UNCHANGED_COLUMNS}
    for side in ("white", "black"):
        given[side] = columns[f"{side}_player"][order]
        # Only a guest is rated as the report says.
        reported = columns[f"{side}_rating"][order]
        given[f"{side}_rating"] = np.where(given[side] == GUEST, reported, NO_RATING)
        given[f"{side}_guest"] = columns[f"{side}_participant"][order] * (given[side] == GUEST)
    event = columns["tournament"][order]
    games = Games.build(
        len(order),
        withheld=(2 - given["score"] - columns["black_score"][order]) * given["played"],
        event=event_numbers(headings)[event],
        turn=event_turns(headings, event, [given[name] for name in TELLING_COLUMNS])[event],
        event_start=np.array([heading.start.toordinal() for heading in headings])[event],
        event_end=np.array([heading.end.toordinal() for heading in headings])[event],
        in_match=np.array([system == "match" for _, system in events])[event],
        **given,
    )
    return games, order


def heading_of(event: Event, day: date) -> tuple[EventHeading, str]:
    """Return the event's heading and system. `day` stands in for missing dates."""
    end = event.end or day
    return EventHeading(event.name, event.start or end, end), event.system


def pairing_columns(
    events: Sequence[Event], players: Sequence[Sequence[int]], day: date
) -> dict[str, Ints]:
    """Return the `PAIRING_COLUMNS` of events. `players` has a number for each one's entrants."""
    record = np.dtype([(column, np.int32) for column in PAIRING_COLUMNS])
    count = sum(len(event.pairings) for event in events)
    table = np.fromiter(_records(events, players, day), record, count)
    return {column: table[column] for column in PAIRING_COLUMNS}


def games_of(sources: Sequence[Source], rows: Sequence[Sequence[int]], joined: Flags) -> Games:
    """Build the games of result files. Players who have not `joined` yet become guests."""
    named = [(source.name, event) for source in sources for event in source.events]
    for (name, event), found in zip(named, rows, strict=True):
        with naming(name):
            _refuse_self_pairing(event, found)
    events = [event for _, event in named]
    columns = pairing_columns(events, rows, date.min)
    is_guest = np.append(~joined, True)  # `GUEST` is -1, so it picks the last.
    for players in (columns["white_player"], columns["black_player"]):
        players[is_guest[players]] = GUEST
    return engine_games([heading_of(event, date.min) for event in events], columns)[0]


def _refuse_self_pairing(event: Event, rows: Sequence[int]) -> None:
    for game in event.pairings:
        if rows[game.white] == rows[game.black] != GUEST:
            cause = say(
                "{white} and {black} are one player, who is paired with themselves.",
                white=event.entrants[game.white].label,
                black=event.entrants[game.black].label,
            )
            raise Refusal(cause, game.line)


def _records(
    events: Sequence[Event], players: Sequence[Sequence[int]], day: date
) -> Iterator[tuple[int, ...]]:
    for number, (event, found) in enumerate(zip(events, players, strict=True)):
        for sequence, game in enumerate(event.pairings):
            yield (
                *(number, sequence, game.round or 0, (game.day or event.end or day).toordinal()),
                *(found[game.white], found[game.black], game.white_score, game.black_score),
                game.played,
                game.white_rating or event.entrants[game.white].rating or NO_RATING,
                game.black_rating or event.entrants[game.black].rating or NO_RATING,
                *(game.table, game.white_place, game.black_place, game.white + 1, game.black + 1),
            )
