"""The steps and notes that a sheet can hold: a code that is stored, and a sentence that is not.

A code keeps its meaning for good. Its sentence may be reworded, but may ask for no new figure.
"""

from dataclasses import dataclass
from string import Formatter
from typing import NamedTuple
from zlib import crc32


class Unit(NamedTuple):
    """How a stored whole number reads."""

    decimals: int = 0
    form: str = "plain"


WHOLE = Unit()
SIGNED = Unit(0, "signed")
HUNDREDTHS = Unit(2)
SIGNED_HUNDREDTHS = Unit(2, "signed")
TEN_THOUSANDTHS = Unit(4, "short")
HALVES = Unit(0, "halves")
TEXT = Unit(0, "text")

STEP_KINDS: dict[str, "StepKind"] = {}
NOTES: dict[str, "Note"] = {}


def number_of(text: str) -> int:
    """What stands for a code or a text in a stored sheet, whatever else the edition holds."""
    return crc32(text.encode())


class StepKind:
    """A rule that can fire. Figures are whole numbers, unless a unit is given by their name.

    A `label` makes the rule notable: staff see whom it touched before they publish.
    """

    def __init__(
        self,
        code: str,
        sentence: str,
        label: str = "",
        *,
        gives_first_rating: bool = False,
        **units: Unit,
    ) -> None:
        self.code = code
        self.sentence = sentence
        self.label = label
        self.gives_first_rating = gives_first_rating
        names = sorted({name for _, name, _, _ in Formatter().parse(sentence) if name})
        self.units = {name: units.get(name, WHOLE) for name in names}
        STEP_KINDS[code] = self


@dataclass(frozen=True)
class Note:
    """Why a game did not count, or how it counted."""

    code: str
    sentence: str

    def __post_init__(self) -> None:
        NOTES[self.code] = self
