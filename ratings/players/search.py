"""Finding a player by name or id. Every step reads a short stretch of an index."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from rapidfuzz.fuzz import token_sort_ratio

from ratings.names import fold
from ratings.players.models import Membership, NameWord, Player
from ratings.players.models.player import WORD_LENGTH
from ratings.players.privacy import is_public

LONGEST_TEXT = 200
MOST_WORDS = 6
CANDIDATES = 100
COMMON = 500
"""A word that so many players share is not counted further."""
TYPO_LENGTHS = range(3, 25)

_JOINED_PARTICLES = re.compile(r"\b(van)?(de[nr]?|du|l[ae])?(?=\w{3})")
_LOOSE_PARTICLE = re.compile(r"\b(van|de[nr]?|du|l[ae]) ")


def search_players(text: str, limit: int = 20, public: bool = True) -> list[Player]:
    """The best matches: by id, else by name, with current members before lapsed ones.

    Near misses come last. Without `public`, hidden players are found too.
    """
    text = " ".join(text[:LONGEST_TEXT].replace("\0", " ").split())
    if found := _by_id(text, public):
        return found[:limit]
    name = " ".join(word[:WORD_LENGTH] for word in fold(text).split()[:MOST_WORDS])
    for conditions in _readings(name):
        seen = {player.pk for player in found}
        found += [
            player for player in _by_words(conditions, name, limit, public) if player.pk not in seen
        ]
        if len(found) >= limit:
            break
    return found[:limit]


def _by_id(text: str, public: bool) -> list[Player]:
    if not text:
        return []
    ids = {text, text.upper(), text.lstrip("0") or text}
    records = Player.objects.filter(Q(member_id__in=ids) | Q(fide_id__in=ids))[:CANDIDATES]
    own_id_first = sorted(records, key=lambda record: record.member_id not in ids)
    players = dict.fromkeys(surviving(record) for record in own_id_first)
    return [player for player in players if not (player.erased or (public and player.hidden))]


def surviving(player: Player) -> Player:
    """The record that this one was merged into, or itself."""
    while player.merged_into:
        player = player.merged_into
    return player


def _readings(name: str) -> Iterator[list[Q]]:
    """A condition for each word: as typed, then with “De Smet” for “Desmet”, then with typos."""
    if not name:
        return
    parted = _JOINED_PARTICLES.sub(r"\1 \2 ", name)
    joined = _LOOSE_PARTICLE.sub(r"\1", name)
    for words in dict.fromkeys(tuple(spelling.split()) for spelling in (name, parted, joined)):
        yield [_begins_with(word) for word in words]
    typed = name.split()
    near = [_known_typos(word) for word in typed]
    if any(near):
        yield [
            Q(word__in=typos) | _begins_with(word) if typos else _begins_with(word)
            for word, typos in zip(typed, near, strict=True)
        ]


def _begins_with(word: str) -> Q:
    # A range, since neither database serves LIKE from a plain index.
    return Q(word__range=(word, word.ljust(WORD_LENGTH, "z")))


def _known_typos(word: str) -> list[str]:
    """The indexed words that are one slip away: a letter more, less, changed or swapped."""
    if len(word) not in TYPO_LENGTHS or not word.isalpha():
        return []
    slips = set()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        slips |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        slips |= {head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])}
    known = NameWord.objects.filter(word__in=slips - {word})
    return list(known.values_list("word", flat=True).distinct())


def _by_words(conditions: list[Q], name: str, limit: int, public: bool) -> list[Player]:
    rarest, *others = sorted(conditions, key=_frequency) if conditions[1:] else conditions
    allowed = is_public("player__") if public else Q(player__erased=False)
    hits = NameWord.objects.filter(rarest, allowed)
    for condition in others:
        hits = hits.filter(Exists(NameWord.objects.filter(condition, player=OuterRef("player"))))
    # Not a filter on the player's row, which would tempt SQLite to start from that index.
    merged = Player.objects.filter(pk=OuterRef("player"), merged_into__isnull=False)
    hits = hits.filter(~Exists(merged)).order_by("word", "player")
    current = Exists(Membership.objects.on(timezone.localdate()).filter(player=OuterRef("player")))

    keys: list[int] = []
    for group in (current, ~current):
        if len(keys) < limit:
            rows = hits.filter(group).values_list("player", "player__folded_name")
            names = dict(rows[: max(CANDIDATES, limit)])
            keys += _closest_first(names, name)
    players = Player.objects.in_bulk(keys[:limit])
    return [players[key] for key in keys[:limit]]


def _frequency(condition: Q) -> int:
    return NameWord.objects.filter(condition)[:COMMON].count()


def _closest_first(names: dict[int, str], typed: str) -> list[int]:
    """Whole words before beginnings. One word leaves namesakes in alphabetical order."""
    words = set(typed.split())

    def distance(key: int) -> tuple[int, float, str, int]:
        likeness = token_sort_ratio(typed, names[key]) if len(words) > 1 else 0
        return len(words - set(names[key].split())), -likeness, names[key], key

    return sorted(names, key=distance)
