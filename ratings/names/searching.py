"""Find the names that resemble others, through an index of words, without comparing every pair."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from ratings.names.closeness import are_close, respellings
from ratings.names.likeness import Likeness, has_initial, likeness
from ratings.names.particles import PARTICLES

LEAST_SIMILAR = 0.6
MOST_PER_WORD = 25
MOST_WORDS = 8

WordIndex = Callable[[set[str]], Iterable[tuple[str, int, str]]]
"""Gives the word, the person's key and the folded name, for each name that has one of the words."""
_NamesByWord = dict[str, tuple[list[str], list[tuple[int, str]]]]
"""For a word: the rest of each name that has it, and its person's key and whole name."""
_Probes = dict[str, str]
"""The words to look up for one name, each with the rest of that name."""


def resembling(folded_names: Collection[str], index: WordIndex) -> dict[str, set[int]]:
    """Return, for each name, who shares a word with it and is alike in any degree."""
    return _search({name: _own_words(name) for name in folded_names}, index, _are_alike)


def close_to(folded_names: Collection[str], index: WordIndex) -> dict[str, set[int]]:
    """Search more widely than `resembling`: no word need be spelt the same."""
    names = [name for name in folded_names if not has_initial(name)]
    probes = {name: _respelt_words(name) for name in names}
    return _search(probes, index, lambda *pair: _are_alike(*pair) or are_close(*pair))


def _are_alike(one: str, other: str) -> bool:
    return likeness(one, other) is not Likeness.OTHER


def _own_words(folded_name: str) -> _Probes:
    words = folded_name.split()[:MOST_WORDS]
    numbers = [word for word in words if word.isdigit()]
    telling = [word for word in words if len(word) > 1 and word not in PARTICLES]
    return {word: _without(word, folded_name) for word in numbers or telling or words}


def _respelt_words(folded_name: str) -> _Probes:
    own = _own_words(folded_name)
    if not folded_name.replace(" ", "").isalpha():
        return own
    words = folded_name.split()[:MOST_WORDS]
    # “Van den Broek” may be on record as one word, and so may “Jean Pierre”.
    runs = [
        *pairwise(words),
        *(run for run in zip(words, words[1:], words[2:], strict=False) if run[0] in PARTICLES),
    ]
    own |= {"".join(run): _without(" ".join(run), folded_name) for run in runs}
    return {each: rest for word, rest in own.items() for each in respellings(word)} | own


def _without(word: str, folded_name: str) -> str:
    """Join the name's other words, starting after this one, so that name order is ignored."""
    before, _, after = f" {folded_name} ".partition(f" {word} ")
    return (after + before).replace(" ", "")


def _search(
    probes: dict[str, _Probes], index: WordIndex, fits: Callable[[str, str], bool]
) -> dict[str, set[int]]:
    sharing: _NamesByWord = defaultdict(lambda: ([], []))
    for word, key, name in index({word for each in probes.values() for word in each}):
        rests, people = sharing[word]
        rests.append(_without(word, name))
        people.append((key, name))
    return {
        name: {key for key, other in set(_likeliest(name, each, sharing)) if fits(name, other)}
        for name, each in probes.items()
    }


def _likeliest(name: str, probes: _Probes, sharing: _NamesByWord) -> Iterator[tuple[int, str]]:
    for word in probes.keys() & sharing.keys():
        rests, people = sharing[word]
        if len(people) > MOST_PER_WORD and not has_initial(name):
            best = process.extract(
                probes[word],
                rests,
                scorer=JaroWinkler.similarity,
                score_cutoff=LEAST_SIMILAR,
                limit=MOST_PER_WORD,
            )
            people = [people[place] for _, _, place in best]
        yield from people
