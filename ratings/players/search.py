"""Search players by name or id. Every query reads only a short stretch of an index."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone
from rapidfuzz.fuzz import token_sort_ratio

from ratings.names.folding import fold
from ratings.players.merged_records import surviving
from ratings.players.models import WORD_LENGTH, Membership, NameWord, Player
from ratings.players.privacy import is_public

LONGEST_TEXT = 200
MOST_WORDS = 6
CANDIDATES = 100
COMMON = 5000
"""A word that so many players share is not counted further."""
TYPO_LENGTHS = range(3, 25)

_JOINED_PARTICLES = re.compile(r"\b(van)?(de[nr]?|du|l[ae])?(?=\w{3})")
_LOOSE_PARTICLE = re.compile(r"\b(van|de[nr]?|du|l[ae]) ")


class _Term(NamedTuple):
    """A word to search for: as a prefix or, where `typos` are given, as any of those."""

    typed: str
    typos: tuple[str, ...] = ()

    def in_index(self) -> Q:
        if self.typos:
            return Q(word__in=self.typos)
        # A range, since neither database serves LIKE from a plain index.
        return Q(word__range=(self.typed, self.typed.ljust(WORD_LENGTH, "z")))

    def in_name(self) -> Q:
        parts = [f" {typo} " for typo in self.typos] or [f" {self.typed}"]
        return Q(*(("spaced_name__contains", part) for part in parts), _connector=Q.OR)

    def frequency(self) -> int:
        return NameWord.objects.filter(self.in_index())[:COMMON].count()


def search_players(text: str, limit: int = 20, public: bool = True) -> list[Player]:
    """Return the best matches: by id, else by name, with current members before lapsed ones.

    Near misses come last. Without `public`, hidden players are found too.
    """
    text = " ".join(text[:LONGEST_TEXT].replace("\0", " ").split())
    if found := _by_id(text, public):
        return found[:limit]
    name = " ".join(word[:WORD_LENGTH] for word in fold(text).split()[:MOST_WORDS])
    return _by_name(name, limit, public) if name else []


def _by_id(text: str, public: bool) -> list[Player]:
    if not text:
        return []
    ids = {text, text.upper(), text.lstrip("0") or text}
    records = Player.objects.filter(Q(member_id__in=ids) | Q(fide_id__in=ids))[:CANDIDATES]
    own_id_first = sorted(records, key=lambda record: record.member_id not in ids)
    players = dict.fromkeys(surviving(record) for record in own_id_first)
    return [player for player in players if not (player.erased or (public and player.hidden))]


def _by_name(name: str, limit: int, public: bool) -> list[Player]:
    frequency = cache(_Term.frequency)
    keys: dict[int, None] = {}

    def look_for(readings: Iterator[list[_Term]]) -> None:
        for terms in readings:
            rarest_first = sorted(terms, key=lambda term: (frequency(term), -len(term.typed)))
            if frequency(rarest_first[0]):
                keys.update(dict.fromkeys(_matches(rarest_first, name, limit, public)))
            if len(keys) >= limit:
                return

    look_for(_spellings(name))
    if len(keys) < (1 if " " in name else limit):
        look_for(_near_misses(name, frequency))
    best = list(keys)[:limit]
    players = Player.objects.in_bulk(best)
    return [players[key] for key in best]


def _spellings(name: str) -> Iterator[list[_Term]]:
    """Yield the name as typed, then with particles split (“De Smet”) and joined (“Desmet”)."""
    parted = _JOINED_PARTICLES.sub(r"\1 \2 ", name)
    joined = _LOOSE_PARTICLE.sub(r"\1", name)
    for words in dict.fromkeys(tuple(spelling.split()) for spelling in (name, parted, joined)):
        yield [_Term(word) for word in words]


def _near_misses(name: str, frequency: Callable[[_Term], int]) -> Iterator[list[_Term]]:
    """Yield searches with typos in the words that nobody has, or else in each word in turn."""
    terms = [_Term(word) for word in name.split()]
    unknown = [term for term in terms if not frequency(term)]
    for suspects in [unknown] if unknown else [[term] for term in terms]:
        mended = {term: _Term(term.typed, _known_typos(term.typed)) for term in suspects}
        if all(term.typos for term in mended.values()):
            yield [mended.get(term, term) for term in terms]


def _known_typos(word: str) -> tuple[str, ...]:
    """Return the indexed words that have one letter more, less, changed or swapped."""
    if len(word) not in TYPO_LENGTHS or not word.isalpha():
        return ()
    slips = set()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        slips |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        slips |= {head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])}
    known = NameWord.objects.filter(word__in=slips - {word})
    return tuple(known.values_list("word", flat=True).distinct())


def _matches(terms: list[_Term], name: str, limit: int, public: bool) -> list[int]:
    """Return the ids of the players who match all terms. Only the first term uses the index."""
    allowed = is_public("player__") if public else Q(player__erased=False)
    current = Membership.objects.on(timezone.localdate()).filter(player=OuterRef("player"))
    hits = (
        NameWord.objects.alias(
            spaced_name=Concat(
                Value(" "), "player__folded_name", Value(" "), output_field=TextField()
            )
        )
        .filter(terms[0].in_index(), *(term.in_name() for term in terms[1:]), allowed)
        .filter(is_unmerged("player__"))
        # Not EXISTS, for which PostgreSQL would first read every membership.
        .annotate(membership=Subquery(current.values("pk")[:1]))
        .order_by("word", "player")
        .values_list("player", "player__folded_name", "membership")
    )
    most = max(CANDIDATES, limit)
    rows = list(hits[:most])
    if len(rows) == most and sum(bool(membership) for *_, membership in rows) < limit:
        rows += hits.filter(membership__isnull=False)[:most]
    lapsed = {key for key, _name, membership in rows if not membership}
    closest = _closest_first({key: folded for key, folded, _membership in rows}, name)
    return sorted(closest, key=lapsed.__contains__)


def is_unmerged(path: str) -> Q:
    """Filter out merged records. With `merged_into=None`, SQLite would pick a slow plan."""
    return ~Q(**{f"{path}merged_into__gt": 0})


def _closest_first(names: dict[int, str], typed: str) -> list[int]:
    """Sort the ids by likeness to the typed text: whole words, then prefixes, then by name."""
    words = set(typed.split())

    def distance(key: int) -> tuple[int, float, str, int]:
        likeness = token_sort_ratio(typed, names[key]) if len(words) > 1 else 0
        return len(words - set(names[key].split())), -likeness, names[key], key

    return sorted(names, key=distance)
