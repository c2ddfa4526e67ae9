"""What one typed line says: a game, a bye, or the round and day of the games below it."""

import re
from typing import NamedTuple

from ratings.formats.parsing.dates import parse_date
from ratings.formats.parsing.scores import UNDECIDED, read_score
from ratings.words import Refusal

LONGEST_LINE = 300
MOST_WORDS = 6
DASH = r"[-‐‑‒–—−]"

_POINTS = r"(?:1/2|½|0?[.,]5|[012](?:[.,]0)?)(?:ff?|r)?"
_RESULT = (
    rf"(?:{_POINTS} ?(?:{DASH}|:) ?{_POINTS}|\+ ?[:/-] ?-|- ?[:/-] ?[+-]|[½=*?]|1/2"
    r"|draw|remise|remis|nulle)(?: ?\(?(?:forfeit|forfait|kampflos|ff|f|r)\)?)?"
)
_AT_THE_END = re.compile(rf"(.+?)(?: ?[:,] | |\t)\(?({_RESULT})\)?\.?", re.IGNORECASE)
_IN_THE_MIDDLE = re.compile(rf"(.+?)[ \t]\(?({_RESULT})\)?[ \t](.+)", re.IGNORECASE)
_VERSUS = re.compile(rf"[ \t](?:{DASH}+|vs\.?|versus|tegen|contre|gegen)[ \t]|(?<!\.) v\.? ")
_BYE = re.compile(r"(.+?)(?::| -)? \(?(?:bye|vrij|exempt|spielfrei)\)?", re.IGNORECASE)
_ROUND = re.compile(
    r"\b(?:round|ronde|runde|rd|r)\.? ?([0-9]{1,3})\b(?!-[012]$)"
    r"|\b([0-9]{1,3})\w{0,3}\.? (?:round|ronde|runde)\b",
    re.IGNORECASE,
)
_DAY = re.compile(
    r"\b[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{2,4}\b|\b[0-9]{1,2}\w{0,2}\.? \w+ [0-9]{4}\b"
)
_BOARD = re.compile(
    r"(?:(?:board|bord|table|tafel|brett|[ée]chiquier) ?[0-9]{1,3}[.):]?|[0-9]{1,3}[.):]|[-*•]) ",
    re.IGNORECASE,
)
_RATED = re.compile(r"(.*?[^\W\d].*?) (?:\(([0-9]{1,4})\)|([0-9]{3,4}))")
_NOT_IN_A_NAME = re.compile(r"[;|:\t@!?]|,.*,|^,|,$")


class Side(NamedTuple):
    player: str
    rating: str = ""


class Occasion(NamedTuple):
    round: int | None = None
    day: str = ""


class TypedGame(NamedTuple):
    white: Side
    black: Side | None
    """None for a bye."""
    result: str
    result_first: bool = False
    """Whether the result stands between the players."""


def tidy(line: str) -> str:
    """Drop a reply's quoting, the empty cells that a spreadsheet adds, and repeated spaces."""
    text = re.sub(r"[^\S\t]+", " ", line[: LONGEST_LINE + 1]).strip(' \t>,;|"')
    return re.sub(r" ?\t\s*", "\t", text)


def read_occasion(text: str) -> Occasion:
    """Find a round and a day anywhere in a heading, such as “Round 3, 5 March 2026”."""
    found = _ROUND.search(text)
    days = (day for day in (*_DAY.findall(text), text) if parse_date(day) or parse_date(day, True))
    day = next(days, "")
    return Occasion(int(found[1] or found[2]) if found else None, "" if day.isdigit() else day)


def beside_occasion(text: str) -> str:
    """Return what a heading says besides its round and day."""
    return _DAY.sub("", _ROUND.sub("", text)).strip(" \t,:()-–")


def read_game(text: str) -> tuple[Occasion, TypedGame] | None:
    """Read a game, with the round or day that its own line may start with."""
    if len(text) > LONGEST_LINE:
        return None
    rest = text
    for _ in range(2):
        for pattern in (_DAY, _ROUND, _BOARD):
            if found := pattern.match(rest):
                rest = rest[found.end() :].lstrip(" \t:")
    game = _game(rest)
    return (read_occasion(text[: len(text) - len(rest)]), game) if game else None


def ends_in_a_result(text: str) -> bool:
    return (found := _AT_THE_END.fullmatch(text)) is not None and found[2] not in UNDECIDED


def looks_like_a_game(text: str) -> bool:
    return bool(
        _VERSUS.search(f"{text} ") or ends_in_a_result(text) or _IN_THE_MIDDLE.fullmatch(text)
    )


def _game(text: str) -> TypedGame | None:
    if (found := _AT_THE_END.fullmatch(text)) and _is_result(found[2]):
        players = _VERSUS.split(found[1])
        # With no spaces around it, only a lone dash can be told from one within a name.
        players = players if len(players) > 1 else re.split(DASH, found[1])
        sides = [side for player in players if (side := _side(player))]
        if len(sides) == len(players) == 2:
            return TypedGame(sides[0], sides[1], found[2])
    # Between two words, a lone sign such as = is no result.
    if (found := _IN_THE_MIDDLE.fullmatch(text)) and len(found[2]) > 1 and _is_result(found[2]):
        white, black = _side(found[1]), _side(found[3])
        if white and black:
            return TypedGame(white, black, found[2], result_first=True)
    if (found := _BYE.fullmatch(text)) and (side := _side(found[1])):
        return TypedGame(side, None, "")
    return None


def _is_result(text: str) -> bool:
    try:
        read_score(text)
    except Refusal:
        return False
    return True


def _side(text: str) -> Side | None:
    text = text.strip()
    side = Side(found[1], found[2] or found[3]) if (found := _RATED.fullmatch(text)) else Side(text)
    name = side.player
    is_name = any(map(str.isalnum, name)) and len(name.split()) <= MOST_WORDS
    return side if is_name and not (_NOT_IN_A_NAME.search(name) or _VERSUS.search(name)) else None
