"""Search things that are all at hand, such as the clubs, or the players of one tournament."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from typing import Generic, TypeVar

from ratings.names.folding import fold
from ratings.names.readings import NextWords, Reading, Readings, fits, typed_words

T = TypeVar("T")


class Found(list[T], Generic[T]):
    """What a search found: the exact matches, and after them those that are only `near`."""

    def __init__(self, exact: Iterable[T] = (), near: Iterable[T] = ()) -> None:
        self.exact, self.near = list(exact), list(near)
        super().__init__([*self.exact, *self.near])


def sift(things: Iterable[T], text: str, name_of: Callable[[T], str]) -> Found[T]:
    """Keep, in their order, the things whose name holds each typed word, or else the near ones.

    An empty text keeps all.
    """
    words = typed_words(text)
    if not words:
        return Found(() if text.strip() else things)
    named = [(thing, fold(name_of(thing))) for thing in things]

    def fitting(readings: list[Reading], name: str) -> bool:
        return any(fits(reading, name) for reading in readings)

    readings = Readings(words, next_words_of(name for _thing, name in named))
    exact = readings.exact()
    found = [t for t, name in named if all(word in name for word in words) or fitting(exact, name)]
    if found:
        return Found(found)
    for kind in map(list, (readings.near(), readings.far())):
        if found := [thing for thing, name in named if fitting(kind, name)]:
            break
    return Found(near=found)


def next_words_of(folded_names: Iterable[str]) -> NextWords:
    known = sorted({word for name in folded_names for word in name.split()})

    def next_words(texts: Collection[str]) -> dict[str, str]:
        return {each: known[at] for each in texts if (at := bisect_left(known, each)) < len(known)}

    return next_words
