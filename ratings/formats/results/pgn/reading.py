"""PGN and PDN: the games of chess and draughts, sorted into their events."""

import re
from functools import lru_cache

from ratings.formats.event import Event
from ratings.formats.limits import Limits, check_size
from ratings.formats.results.pgn.event import EventGames
from ratings.formats.results.pgn.tags import TAG, TaggedGame, tagged_games
from ratings.formats.results.pgn.translated_tags import add_standard_tags
from ratings.names.folding import fold
from ratings.words import say

_TAG_LINE = re.compile(rf"^[ \t]*+{TAG}", re.MULTILINE)
# Broadcasts put the round, and even the players, in the event's name.
_ROUND_IN_NAME = re.compile(
    r"(?:^|[ ,(-]{1,3})(?:(?:round|ronde|runde|rd|turno)\.? ?[0-9]+|[0-9]{1,2} ?[°º] ?turno)\b.*",
    re.IGNORECASE,
)
_CLOSED = re.compile(r"(?:\*|(?<![0-9])[012½+-](?:/2|\.5|F)?[-:/][012½+-](?:/2|\.5|F)?)$", re.I)
_fold_cached = lru_cache(maxsize=1024)(fold)


def is_pgn(text: str) -> bool:
    return _TAG_LINE.search(text, 0, 20_000) is not None


def read_pgn(text: str, limits: Limits, filename: str = "") -> list[Event]:
    events: dict[str, EventGames] = {}
    name, players = "", 0
    for count, game in enumerate(tagged_games(text), 1):
        add_standard_tags(game.tags)
        if "event" in game.tags:
            name = _event_name(game)
        if (key := _fold_cached(name)) not in events:
            events[key] = EventGames(name)
        latest = events[key]
        latest.add(game)
        players = max(players, len(latest.event.entrants))
        check_size(limits, players=players, games=count, events=len(events))
    if not events:
        return []
    if game.ending and not game.fault and not _CLOSED.search(game.ending):
        cause = say(
            "The moves of the last game stop without a result, so the file may be cut off. "
            "Check that no games are missing."
        )
        latest.event.warn(cause, game.line)
    return [games.finish(filename.lower().endswith(".pdn")) for games in events.values()]


def _event_name(game: TaggedGame) -> str:
    name = _ROUND_IN_NAME.sub("", game["broadcastname"] or game["event"])
    section = game["section"]
    return f"{name}, {section}" if name and section and section not in name else name or section
