"""The result of a game in a PGN or PDN file, and whether the game was played."""

import re

from ratings.formats.event import Event
from ratings.formats.parsing.scores import Score, read_score
from ratings.formats.results.pgn.moves import Moves
from ratings.formats.results.pgn.tags import TaggedGame
from ratings.words import Message, Refusal, say

_CLOSING = re.compile(r"(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|2-0|1-1|0-2|(?:1/2|½)-0|0-(?:1/2|½))$")
_GRADED_DRAW = re.compile(
    r"1[+-]-1[+-]|11/2-1/2|1/2-11/2|1\.\d+-0\.0*[1-9]\d*|0\.0*[1-9]\d*-1\.\d+"
)
_UNPLAYED = re.compile(r"unplayed|not played|no.?show|walk.?over|kampflos|niet opgekomen", re.I)
_FORFEIT = re.compile(r"forfeit|forfait|default|reglementair", re.IGNORECASE)
_ON_TIME = re.compile(r"\b(?:time|tijd|temps|zeit)\b", re.IGNORECASE)


def score_of(game: TaggedGame, moves: Moves, event: Event) -> Score | None:
    """Return the game's score, or None while it has no result. Doubts become warnings."""
    score = _written_score(game, event)
    if score is None or (not score.played and (score.white or score.black)):
        return score
    played, doubt = (
        _with_moves(game, score) if moves.plies > 1 else _without_reply(game, moves, score)
    )
    if doubt:
        event.warn(doubt, game.line)
    return score if played == score.played else score._replace(played=played)


def _with_moves(game: TaggedGame, score: Score) -> tuple[bool, Message | None]:
    """Tell whether a game in which both players moved was played, and any doubt about that."""
    termination = game["termination"]
    if not score.played or _UNPLAYED.search(termination):
        return False, say(
            "This game is marked as not played, and is not rated, though it has moves. "
            "If it was played, give it a plain result."
        )
    if _is_forfeit(termination):
        return True, say(
            "This game ended as “{text}”, and is rated because both players moved. "
            "If it was not played, write 1-0F or 0-1F.",
            text=termination[:40],
        )
    return True, None


def _without_reply(game: TaggedGame, moves: Moves, score: Score) -> tuple[bool, Message | None]:
    """Tell whether a game of one move or none was played, and any doubt about that."""
    termination = game["termination"]
    if not score.played or _is_forfeit(termination):
        return False, None
    if moves.plies or termination.lower() == "abandoned" or _is_forfeit(game.comment):
        return False, say(
            "This game ended before both players had moved, and is not rated. "
            "If it was played, give its moves, or its result alone."
        )
    return True, None


def _is_forfeit(text: str) -> bool:
    """Tell whether the text names a forfeit. A “time forfeit” was played, so it is none."""
    return bool(_FORFEIT.search(text) or _UNPLAYED.search(text)) and not _ON_TIME.search(text)


def _written_score(game: TaggedGame, event: Event) -> Score | None:
    tag = game.tags.get("result", "")
    if _GRADED_DRAW.fullmatch(tag.replace(" ", "")):
        cause = say(
            "“{text}” is a graded draw, and is read as a plain draw. "
            "Ask the rating officer if it should count otherwise.",
            text=tag,
        )
        event.warn(cause, game.line)
        return Score(1, 1)
    closing = found[0] if (found := _CLOSING.search(game.ending)) else ""
    tagged, closed = read_score(tag), read_score(closing)
    if tagged and closed and tagged[:2] != closed[:2]:
        raise Refusal(
            say(
                "The Result tag says {tag}, but the moves end with {closing}. "
                "Correct the one that is wrong.",
                tag=tag,
                closing=closing,
            )
        )
    return tagged or closed
