"""Read numbers, ids and text from cells. A fault is a Refusal, to which callers add the line."""

import re
from decimal import Decimal
from functools import lru_cache

from ratings.formats.limits import HIGHEST_INPUT_RATING, LONGEST_ID, LONGEST_NAME
from ratings.formats.parsing.text import plain_text
from ratings.words import Message, Refusal, say

BLANKS = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "null", "none", "nan"}
UNRATED = {"unrated", "unr", "nr", "nc", "ng"}
MOST_GAMES = 100_000
LONGEST_CLASS = 64

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,'’\s])[0-9]{3}(?:\1[0-9]{3})*(?=(?:[.,]00?)?$)")
_WHOLE = re.compile(r"\+?([0-9]{1,18})(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"[0-9][.,][0-9]{1,15}[Ee]\+?0?[0-5]")
_NUMERIC_ID = re.compile(r"""'?([0-9]+)(?:[.,]00?)?|="([0-9]+)\"""")
_ROUNDED_ID = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+", re.IGNORECASE)
_WITH_INDEX = re.compile(r"([12][0-9]{3}|[5-9][0-9]{2}) ?- ?[12]?[0-9]{1,2}")
"""A German rating, with the number of times that it was computed: 1700-45."""
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read_whole(text: str, highest: int) -> int | None:
    number = _whole(text)
    if number is not None and number > highest:
        raise Refusal(
            say("{number} is too high: the most is {highest}.", number=number, highest=highest)
        )
    return number


@lru_cache(maxsize=8192)
def read_rating(text: str) -> int | None:
    """Read a rating. An empty cell and 0 both mean unrated, and give None."""
    text = found[1] if (found := _WITH_INDEX.fullmatch(text)) else text
    rating = None if text.lower() in UNRATED else _whole(text)
    if rating and rating > HIGHEST_INPUT_RATING:
        raise Refusal(impossible_rating(rating))
    return rating or None


@lru_cache(maxsize=8192)
def read_game_count(text: str) -> int | None:
    return read_whole(text, MOST_GAMES)


def read_class(text: str) -> str:
    return read_text(text, LONGEST_CLASS)


def numeric_id(text: str) -> str | None:
    """Return the digits of an id, also where a spreadsheet has formatted it as a number."""
    if text.isdecimal():
        return text if text.isascii() else plain_number(text)
    if found := _NUMERIC_ID.fullmatch(text):
        return found[1] or found[2]
    if _ROUNDED_ID.fullmatch(text):
        raise Refusal(
            say(
                "A spreadsheet has rounded the id “{text}”. "
                "Format the column as text and enter the ids again.",
                text=text[:40],
            )
        )
    return None


def read_id(text: str) -> str:
    if text.isascii() and text.isalnum() and len(text) <= LONGEST_ID:
        return text
    return read_text(numeric_id(text) or text, LONGEST_ID)


def read_fide_id(text: str) -> str | None:
    if digits := numeric_id(text):
        return read_id(digits).lstrip("0") or None
    return str(_whole(text) or "") or None


def read_text(text: str, longest: int = LONGEST_NAME) -> str:
    """Clean a cell's text, and drop the apostrophe that `as_text` adds."""
    if len(text) > longest + text.startswith("'"):
        raise Refusal(too_long(text, longest))
    if text.startswith("'") and _FORMULA.match(text):
        text = text[1:]
    return plain_text(text)


def too_long(text: str, longest: int) -> Message:
    return say(
        "“{start}…” is too long: the most is {longest} characters.",
        start=text[:20],
        longest=longest,
    )


def impossible_rating(rating: int) -> Message:
    return say(
        "A rating of {rating} is not possible: the highest is {highest}.",
        rating=rating,
        highest=HIGHEST_INPUT_RATING,
    )


def as_text(text: str) -> str:
    """Escape a CSV cell with an apostrophe if a spreadsheet would take it for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def plain_number(text: str) -> str:
    """Write out a number that was saved in scientific notation, or in wide digits."""
    if text.isdecimal() and not text.isascii():
        return "".join(str(int(digit)) for digit in text)
    if _SCIENTIFIC.fullmatch(text):
        return format(Decimal(text.replace(",", ".")).normalize(), "f")
    return text


def _whole(text: str) -> int | None:
    if text.lower() in BLANKS:
        return None
    if grouped := _GROUPED.match(text[:40]):
        return int(grouped[0].replace(grouped[1], ""))
    if plain := _WHOLE.fullmatch(plain_number(text)):
        return int(plain[1])
    raise Refusal(say("“{text}” is not a whole number of 0 or more.", text=text[:40]))
