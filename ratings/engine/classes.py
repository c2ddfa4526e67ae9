"""Class bands, written as `Expert:2200,A:2000,E:0`: each class with its lowest rating."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ratings.engine.columns import NO_RATING, Ints, Texts
from ratings.words import Message, Refusal, say

LONGEST_NAME = 40
MOST_CLASSES = 50


class Band(NamedTuple):
    name: str
    lowest: int


@dataclass(frozen=True)
class Classes:
    bands: tuple[Band, ...] = ()
    """Highest first."""

    @classmethod
    def read(cls, text: str) -> Self:
        bands = [_read_band(part.strip()) for part in re.split(r"[,;\n]", text) if part.strip()]
        names = {band.name.casefold() for band in bands}
        if not len(bands) == len(names) == len({band.lowest for band in bands}):
            raise Refusal(say("Give each class its own name and its own lowest rating."))
        if len(bands) > MOST_CLASSES:
            raise Refusal(say("Give at most {most} classes.", most=MOST_CLASSES))
        return cls(tuple(sorted(bands, key=lambda band: -band.lowest)))

    def __str__(self) -> str:
        return ",".join(f"{name}:{lowest}" for name, lowest in self.bands)

    @property
    def names(self) -> list[str]:
        return [band.name for band in self.bands]

    def of(self, ratings: Ints) -> Texts:
        """Return each rating's class, or "" for no rating or one under the lowest band."""
        edges = [max(band.lowest, NO_RATING + 1) for band in reversed(self.bands)]
        names = np.array(["", *reversed(self.names)], np.object_)
        return names[np.searchsorted(edges, ratings, side="right")]

    def explain(self) -> list[Message]:
        return [
            say("{name}: from {lowest}.", name=name, lowest=lowest)
            if lowest
            else say("{name}: any lower rating.", name=name)
            for name, lowest in self.bands
        ]


def _read_band(text: str) -> Band:
    match = re.fullmatch(rf"(\w[^:=\r\t\0]{{0,{LONGEST_NAME - 1}}}?)\s*[:=]\s*([0-9]{{1,4}})", text)
    if not match:
        raise Refusal(
            say(
                "“{text}” is not a class. Write a name of up to {longest} characters, a colon and "
                "the lowest rating, as in Expert:2200,A:2000,B:0.",
                text=text[:60],
                longest=LONGEST_NAME,
            )
        )
    return Band(match[1], int(match[2]))


ELO_CLASSES = Classes.read(
    "Contender:2600,International:2400,Master:2200,Expert:2000,A:1800,B:1600,C:1400,D:1200,Novice:0"
)
