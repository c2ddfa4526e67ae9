"""The figures of a standing that are not whole: the exact rating, deviation and volatility."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal

from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.formats.parsing.cells import read_rating
from ratings.words import Refusal, say

HIGHEST = {"exact_rating": HIGHEST_INPUT_RATING, "deviation": 2000, "volatility": 2}
_THOUSANDS = re.compile(r"^([1-9])([.,'’ ])(?=[0-9]{3}(?!\2)[.,])")
_NUMBER = re.compile(r"[±+]? ?([0-9]{1,9}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})([Ee][-+]?[0-9]{1,2})?")


def read_decimal(text: str, highest: int) -> Decimal | None:
    """Read a number with a decimal point or comma. 0 gives None."""
    plain = _THOUSANDS.sub(r"\1", unicodedata.normalize("NFKC", text[:80]))
    found = _NUMBER.fullmatch(plain.replace(",", "."))
    if not found or (number := Decimal(found[1] + (found[2] or ""))) > highest:
        cause = say("“{text}” is not a number from 0 to {most}.", text=text[:40], most=highest)
        raise Refusal(cause)
    return number or None


def read_unrounded_rating(text: str) -> Decimal | int | None:
    """Read a rating that may have decimals. 1.464 is still 1464."""
    try:
        return read_rating(text)
    except Refusal:
        return read_decimal(text, HIGHEST_INPUT_RATING)


def rounded(number: Decimal, decimals: int = 0) -> int:
    """Round half up, to a whole number in units of the last decimal."""
    return int(number.scaleb(decimals).to_integral_value(ROUND_HALF_UP))
