"""What a game's first moves show: chess or draughts, and whether both players moved."""

import re
from functools import lru_cache
from typing import NamedTuple

from ratings.formats.results.pgn.tags import OPENING_KEPT

_VARIATION = re.compile(r"\([^()]*+\)")
_NOT_A_MOVE = re.compile(r"\$[0-9]+|(?<![\w/-])[0-9]+ ?\.+(?!5 ?-)")
_RESULT = re.compile(r"[012](?:/2|[.,]5)?[-:][012](?:/2|[.,]5)?")
_NUMERIC = re.compile(r"[0-9]{1,2}(?:[-x:][0-9]{1,2})+")
_SQUARE = re.compile(r"[a-j][1-9]|^[O0]-[O0]-[O0]|^O-O|^[PN]-|^[1-8]{4}$")
# No game of chess opens from a rank in the middle, or with a pawn that changes its file.
_DRAUGHTS_OPENING = re.compile(r"[a-j][3-6][-x:]?[a-j][3-6]|([a-h])(?!\1)[a-h]4")
_DRAUGHTS_POSITION = re.compile(r"[WB?] ?:", re.IGNORECASE)
_CYRILLIC_LOOKALIKES = str.maketrans("\u0430\u0441\u0435\u0445", "acex")
_CHESS_START = "rnbqkbnr/pppppppp/8/8/8/8/pppppppp/rnbqkbnr w"


class Moves(NamedTuple):
    plies: int
    """The moves of either player, counted up to 2."""
    game: str
    """`chess`, `draughts`, or empty without a move."""


@lru_cache(maxsize=4096)
def read_moves(opening: str, position: str) -> Moves:
    """Read the start of a game's move text. `position` is its FEN tag, if it has one."""
    main_line, removed = opening.translate(_CYRILLIC_LOOKALIKES), 1
    while removed:
        main_line, removed = _VARIATION.subn(" ", main_line)
    main_line = main_line.partition("(")[0]
    words = re.sub(r"(?<=[0-9])- (?=[0-9])", "-", _NOT_A_MOVE.sub(" ", main_line)).split()
    moves = [word for word in (each.rstrip("!?") for each in words[:8]) if _is_move(word)]
    if not moves:
        return Moves(0, "")
    # After a long variation, the reply lies past the text that was kept.
    return Moves(
        2 if len(opening) >= OPENING_KEPT else min(len(moves), 2), _game(moves[0], position)
    )


def is_set_up(position: str) -> bool:
    """Tell whether a FEN tag holds anything but the usual start of a chess game."""
    return bool(position) and not position.lower().startswith(_CHESS_START)


def _is_move(word: str) -> bool:
    return not _RESULT.fullmatch(word) and bool(_NUMERIC.fullmatch(word) or _SQUARE.search(word))


def _game(first_move: str, position: str) -> str:
    if _NUMERIC.fullmatch(first_move) or _DRAUGHTS_POSITION.match(position):
        return "draughts"
    opens_draughts = not is_set_up(position) and _DRAUGHTS_OPENING.fullmatch(first_move)
    return "draughts" if opens_draughts else "chess"
