"""Search players by name or id, and clubs by name, town or number.

Every query for players reads only a short stretch of an index. The ranges rely on ASCII order,
which a migration gives `NameWord.word` whatever the database's own collation is.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from django.db import connection
from django.db.models import OuterRef, Q, Subquery, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone
from rapidfuzz.fuzz import token_sort_ratio

from ratings.base.bulk import batches
from ratings.names.folding import fold
from ratings.names.likeness import same_name_keys
from ratings.names.particles import PARTICLES
from ratings.names.readings import LONGEST_TEXT, Reading, Readings, Term, typed_words
from ratings.names.sifting import Found, sift
from ratings.players.merged_records import surviving
from ratings.players.models import WORD_LENGTH, Club, Membership, NameWord, Player
from ratings.players.privacy import is_public

CANDIDATES = 100
COMMON = 5000
"""A word that so many players share is not counted further."""


def search_players(text: str, limit: int = 20, public: bool = True) -> Found[Player]:
    """Return the best matches: by id, else by name, with current members before lapsed ones.

    Without `public`, hidden players are found too.
    """
    text = " ".join(text[:LONGEST_TEXT].replace("\0", " ").split())
    if found := _by_id(text, public):
        return Found(found[:limit])
    words = typed_words(text)
    return _by_name(words, limit, public) if words else Found()


def search_clubs(text: str) -> Found[Club]:
    """Return the clubs that fit, by name, but first the one with this number."""
    clubs = list(Club.objects.all())
    numbered = [club for club in clubs if club.code.casefold() == text.strip().casefold()]
    found = sift(clubs, text, lambda club: f"{club.name} {club.place} {club.region}")
    if numbered:
        return Found(dict.fromkeys([*numbered, *found.exact]))
    return found or Found(near=_with_rarest_words(clubs, typed_words(text)))


def _with_rarest_words(clubs: list[Club], words: list[str]) -> list[Club]:
    """Return the clubs that best fit some of the words, as “SK Olmdam” fits “Caïssa Olmdam”."""
    names = {club: fold(f"{club.code} {club.name} {club.place}").split() for club in clubs}
    scores: dict[Club, float] = defaultdict(float)
    for word in sorted(set(words) - PARTICLES):
        having = [club for club in clubs if word in names[club]]
        for club in having:
            scores[club] += 1 / len(having)
    best = max(scores.values(), default=None)
    return [club for club in clubs if club in scores and scores[club] == best]


def _by_id(text: str, public: bool) -> list[Player]:
    if not (bare := text.removeprefix("#").strip()):
        return []
    ids = {text, bare, bare.upper(), bare.lstrip("0") or bare}
    records = list(Player.objects.filter(member_id__in=ids))
    # A range, since SQLite reads the whole table for `=` where few have a FIDE id.
    for each in sorted(ids) if any(map(str.isdigit, text)) else ():
        records += Player.objects.filter(fide_id__range=(each, each))[:CANDIDATES]
    players = dict.fromkeys(surviving(record) for record in records)
    return [player for player in players if not (player.erased or (public and player.hidden))]


def _by_name(words: list[str], limit: int, public: bool) -> Found[Player]:
    name, frequency = " ".join(words), cache(_frequency)
    names: dict[int, str] = {}

    def look_for(readings: Iterable[Reading], enough: int | None) -> None:
        for terms in readings:
            rarest_first = sorted(terms, key=lambda term: (frequency(term), -len(term.prefix)))
            names.update(_matches(rarest_first, name, limit, public))
            if enough and len(names) >= enough:
                return

    readings = Readings(words, _next_words)
    # However many have “Desmet” as typed, a whole name such as “De Smet, An” must get its turn.
    look_for(readings.exact(), limit if len(words) == 1 else None)
    same = {key for key, each in names.items() if same_name_keys(each) & same_name_keys(name)}
    exact = sorted(names, key=lambda key: key not in same)[:limit]
    has_all_words = same or any(set(words) <= set(each.split()) for each in names.values())
    if len(exact) < limit and not (has_all_words and len(words) > 1):
        look_for(readings.near(), limit)
    if not names:
        look_for(readings.far(), limit)
    near = list(names)[len(exact) : limit]
    players = Player.objects.in_bulk([*exact, *near])
    return Found((players[key] for key in exact), (players[key] for key in near))


def _matches(terms: list[Term], name: str, limit: int, public: bool) -> dict[int, str]:
    """Return the folded names that have all terms, by id. Only the first term uses the index."""
    allowed = is_public("player__") if public else Q(player__erased=False)
    current = Membership.objects.on(timezone.localdate()).filter(player=OuterRef("player"))
    hits = (
        NameWord.objects.alias(
            spaced_name=Concat(
                Value(" "), "player__folded_name", Value(" "), output_field=TextField()
            )
        )
        .filter(_in_index(terms[0]), *map(_in_name, terms[1:]), allowed)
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
    names = {key: folded for key, folded, _membership in rows}
    return {key: names[key] for key in sorted(_closest_first(names, name), key=lapsed.__contains__)}


def _in_index(term: Term) -> Q:
    if term.words:
        return Q(word__in=term.words)
    # A range, since neither database serves LIKE from a plain index.
    return Q(word__range=(term.prefix, term.prefix.ljust(WORD_LENGTH, "z")))


def _in_name(term: Term) -> Q:
    return Q(*(("spaced_name__contains", part) for part in term.parts()), _connector=Q.OR)


def _frequency(term: Term) -> int:
    return NameWord.objects.filter(_in_index(term))[:COMMON].count()


def _next_words(texts: Collection[str]) -> dict[str, str]:
    """Step into the index once for each text. `IN` would read every player who has the word."""
    following = f"SELECT min(word) FROM {NameWord._meta.db_table} WHERE word >= asked.column1"
    found: dict[str, str] = {}
    with connection.cursor() as cursor:
        for batch in batches(sorted(texts)):
            rows = ", ".join(["(%s)"] * len(batch))
            cursor.execute(f"SELECT column1, ({following}) FROM (VALUES {rows}) AS asked", batch)
            found |= {text: word for text, word in cursor.fetchall() if word}
    return found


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
