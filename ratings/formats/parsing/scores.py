"""A game's result, however it is spelt."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ratings.formats.parsing.dates import parse_date
from ratings.words import Refusal, say


class Score(NamedTuple):
    white: int
    black: int
    """In half points."""
    played: bool = True


UNDECIDED = {"", "*", "-", "?", "?-?", "*-*"}
DRAUGHTS = {"2-0": Score(2, 0), "1-1": Score(1, 1), "0-2": Score(0, 2)}
SCORES = {
    **DRAUGHTS,
    **dict.fromkeys(["1-0", "1"], Score(2, 0)),
    **dict.fromkeys(["0-1", "0"], Score(0, 2)),
    **dict.fromkeys(["½-½", "½", "=", "=-=", "draw", "remise", "remis", "nulle"], Score(1, 1)),
    "+--": Score(2, 0, played=False),
    "--+": Score(0, 2, played=False),
    "+-": Score(2, 0, played=False),
    "-+": Score(0, 2, played=False),
    **dict.fromkeys(["0-0", "---", "--"], Score(0, 0, played=False)),
    # An arbiter's penalty.
    "½-0": Score(1, 0),
    "0-½": Score(0, 1),
}
Notation = Literal["draughts", "chess", "lone 1"]
NOTATIONS: dict[str, Notation] = {
    **dict.fromkeys(DRAUGHTS, "draughts"),
    **dict.fromkeys(["1-0", "0-1", "½-½", "½", "½-0", "0-½"], "chess"),
    "1": "lone 1",
}

GARBLED_HALF = "[˝Ŋŋ]"
"""The ½ of a Western file that was taken for a Central European or Baltic one."""
_HALF = re.compile(rf"{GARBLED_HALF}|1[/⁄]2|(?<![0-9])0?[.,]50?(?![0-9])")
_WHOLE = re.compile(r"[.,]0+(?![0-9])")
_DASH = re.compile(r"[‐‑‒–—−:/]")
_DATE_OR_TIME = re.compile(r"\d\d?-[a-z]{3,4}|[a-z]{3,4}-\d\d|\d\d?-\d\d(?:-00)?")
_DELFT = re.compile(r"12-0|0-12|9-1|1-9|8-2|2-8|7-3|3-7|6-4|4-6|5-5")
_FORFEIT = re.compile(r"\(?(?:forfeit|forfait|kampflos|reglementair|regl\.?|ff|f|k|r)\)?(?=-|$)")


@lru_cache(maxsize=1024)
def read_score(text: str) -> Score | None:
    """Read a result, or return None if there is none yet. A single figure is White's score."""
    plain = plain_result(text)
    if plain in UNDECIDED:
        return None
    if plain in SCORES:
        return SCORES[plain]
    unmarked = _FORFEIT.sub("", plain)
    if unmarked in SCORES:
        return SCORES[unmarked]._replace(played=False)
    if _DELFT.fullmatch(plain):
        raise Refusal(
            say(
                "“{text}” is not a result. It looks like Delft scoring, which grades the draws. "
                "Say which results are wins and which are draws, or write 2-0, 1-1 and 0-2.",
                text=text[:40],
            )
        )
    if parse_date(text) or _DATE_OR_TIME.fullmatch(plain):
        raise Refusal(
            say(
                "The result “{text}” looks like a date or a time, which a spreadsheet may have "
                "made of it. Format the column as text and type the results again.",
                text=text,
            )
        )
    raise Refusal(
        say(
            "“{text}” is not a result. Write 1-0, 0-1 or 1/2-1/2, for draughts 2-0, 0-2 or 1-1, "
            "and for a forfeit 1-0F or 0-1F.",
            text=text[:40],
        )
    )


def is_result(text: str) -> bool:
    try:
        read_score(text)
    except Refusal:
        return False
    return True


@lru_cache(maxsize=1024)
def notation_of(text: str) -> Notation | None:
    """Tell on which scale the result of a played game is written, if the text shows it."""
    return NOTATIONS.get(plain_result(text))


@lru_cache(maxsize=1024)
def plain_result(text: str) -> str:
    """Spell a result in one way: in lower case, with no spaces, and with ½ and a hyphen."""
    packed = "".join(text.lower().split()).lstrip("'")
    return _DASH.sub("-", _WHOLE.sub("", _HALF.sub("½", packed)))
