"""The kinds of steps and notes on a sheet. Each has a code, which is stored, and a sentence.

Never change a code's meaning. You may reword its sentence, but not add a figure to it.
"""

from dataclasses import dataclass
from string import Formatter
from typing import NamedTuple
from zlib import crc32


class Unit(NamedTuple):
    """How to display a stored integer."""

    decimals: int = 0
    form: str = "plain"


WHOLE = Unit()
SIGNED = Unit(0, "signed")
HUNDREDTHS = Unit(2)
SIGNED_HUNDREDTHS = Unit(2, "signed")
TEN_THOUSANDTHS = Unit(4, "short")
HALVES = Unit(0, "halves")
TEXT = Unit(0, "text")
DAY = Unit(0, "day")

STEP_KINDS: dict[str, "StepKind"] = {}
NOTES: dict[str, "Note"] = {}


def number_of(text: str) -> int:
    """Hash a code or text to the number that sheets store, which is the same in every edition."""
    return crc32(text.encode())


class StepKind:
    """A rule as sheets show it. Figures are whole numbers, unless a keyword gives their unit.

    With a `label`, staff see to whom it applied before they publish. First ratings are listed
    together there, so a step that `gives_first_rating` gets no group of its own.

    `starts_from` and `leaves` name the figures that hold the rating before and after an event.
    A step that `tells_age` has a figure from which the year of birth follows.
    """

    def __init__(
        self,
        code: str,
        sentence: str,
        label: str = "",
        *,
        gives_first_rating: bool = False,
        starts_from: str = "",
        leaves: str = "",
        tells_age: bool = False,
        **units: Unit,
    ) -> None:
        self.code = code
        self.sentence = sentence
        self.label = label
        self.gives_first_rating = gives_first_rating
        self.starts_from, self.leaves, self.tells_age = starts_from, leaves, tells_age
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
