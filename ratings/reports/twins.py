"""Strangers whose names are so alike that they may be one person, as “Tom” and “tom b.” are."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ratings.names.folding import fold
from ratings.names.likeness import Likeness, likeness
from ratings.reports.strangers import Attendee

MOST_SLIPS = 2
MOST_COMPARED = 2000
"""Comparing takes time by the square. Among more, the desk's search for duplicates serves."""


def twins_among(strangers: Sequence[Attendee]) -> dict[Attendee, list[Attendee]]:
    """Map each stranger to those with a like and better name, the best first.

    Two who played each other, or whose ids or birth years differ, are never twins.
    """
    if len(strangers) > MOST_COMPARED:
        return {}
    ordered = sorted(strangers, key=_best_name_first)
    names = [fold(each.name) for each in ordered]
    by_start: dict[str, set[int]] = defaultdict(set)
    twins = {}
    for at, (one, name) in enumerate(zip(ordered, names, strict=True)):
        starts = {word[:3] for word in name.split() if len(word) > 1}
        close = process.extract(
            name, names[:at], scorer=OSA.distance, score_cutoff=MOST_SLIPS, limit=None
        )
        near = {place for _, _, place in close}.union(*(by_start[start] for start in starts))
        alike = (ordered[n] for n in sorted(near) if likeness(name, names[n]) is not Likeness.OTHER)
        if others := [each for each in alike if may_be_one(one, each)]:
            twins[one] = others
        for start in starts:
            by_start[start].add(at)
    return twins


def may_be_one(one: Attendee, other: Attendee) -> bool:
    return other not in one.opponents and not one.differs_from(other.entrant, other.ids)


def _best_name_first(stranger: Attendee) -> tuple[int, bool, int]:
    """Prefer more words written out, then capitals, then the spelling that is used most."""
    written_out = sum(len(word) > 1 for word in fold(stranger.name).split())
    return -written_out, stranger.name.islower(), -stranger.games
