"""Titles and reasons as the public reads them, with hidden players blotted out.

A whole name always goes. A surname alone may be a town or a relative, so it goes only where the
hidden player took part. That takes a query, which is made only when a text has such a surname.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from copy import copy

from django.db.models import Q, QuerySet

from ratings.base.bulk import rows_where
from ratings.base.remembering import remembered, remembering
from ratings.lists.models import Edition, Entry
from ratings.names.folding import fold, loose_pattern
from ratings.players.privacy import hidden_people, perhaps_named, public_text
from ratings.tournaments.models import Participant, Tournament

TOURNAMENT_TEXTS = ("name", "place", "time_control", "arbiter", "void_reason")
LONGEST_ARBITERS_TITLE = 2


@remembering()
def shown_tournaments(tournaments: Iterable[Tournament]) -> list[Tournament]:
    """Return copies with their texts blotted. They are for showing, never for saving."""
    shown = [copy(each) for each in tournaments]
    texts = [(each.pk, getattr(each, name)) for each in shown for name in TOURNAMENT_TEXTS]
    blotted = iter(tournament_texts(texts))
    for each in shown:
        for name in TOURNAMENT_TEXTS:
            setattr(each, name, next(blotted))
        each.arbiter = _without_lone_surname(each.arbiter)
    return shown


def shown_tournament(tournament: Tournament) -> Tournament:
    return shown_tournaments([tournament])[0]


@remembering()
def tournament_texts(texts: Sequence[tuple[int, str]]) -> list[str]:
    """Blot texts, each of which comes after the id of the tournament that it is about."""
    doubts = [(tournament, perhaps_named(text)) for tournament, text in texts]
    present = _taking_part(
        {tournament for tournament, people in doubts if people},
        {person for _tournament, people in doubts for person in people},
    )
    return [public_text(text, present[tournament]) for tournament, text in texts]


def sheet_reason(reason: str, tournaments: Collection[int]) -> str:
    """Blot an adjustment's reason, on a sheet that has games of those tournaments."""
    present = _taking_part(tournaments, perhaps_named(reason))
    return public_text(reason, set().union(*present.values()))


def edition_reason(edition: Edition) -> str:
    return public_text(edition.reason) if edition.is_update else _correction_reason(edition.reason)


def with_text(tournaments: QuerySet[Tournament], text: str, *fields: str) -> QuerySet[Tournament]:
    """Search those fields as the public reads them, so that a blotted name finds nothing."""
    if not text:
        return tournaments
    pattern = loose_pattern(text)
    has_text = Q(*((f"{name}__regex", pattern) for name in fields), _connector=Q.OR)
    rows = Tournament.objects.filter(has_text).values_list("pk", *fields) if hidden_people() else ()
    stored = [(key, each) for key, *values in rows for each in values]
    blotted, still_found = set(), set()
    for (key, raw), shown in zip(stored, tournament_texts(stored), strict=True):
        if shown != raw:
            blotted.add(key)
        if re.search(pattern, shown):
            still_found.add(key)
    return tournaments.filter(has_text).exclude(pk__in=blotted - still_found)


def _without_lone_surname(arbiter: str) -> str:
    """An arbiter is no town. With no given name beside it, the surname goes wherever they sat."""
    blotted = public_text(arbiter, perhaps_named(arbiter))
    words = (word for word in fold(blotted).split() if word.isalpha())
    return arbiter if any(len(word) > LONGEST_ARBITERS_TITLE for word in words) else blotted


def _taking_part(tournaments: Collection[int], people: Collection[int]) -> dict[int, set[int]]:
    """Return which of those hidden people are in each tournament, as a member or as a guest."""
    present: dict[int, set[int]] = defaultdict(set)
    if not people:
        return present
    hidden = hidden_people()
    sides = Participant.objects.filter(Q(player__in=hidden.records_of(people)) | Q(player=None))
    rows = sides.values_list("tournament", "player", "name", "fide_id")
    for tournament, player, name, fide_id in rows_where(rows, "tournament", tournaments):
        present[tournament] |= (
            {hidden.person_of[player]} if player else hidden.behind_guest(name, fide_id)
        )
    return present


@remembered
def _correction_reason(reason: str) -> str:
    people = perhaps_named(reason)
    return public_text(reason, _corrected(reason, people) if people else ())


def _corrected(reason: str, people: Collection[int]) -> set[int]:
    """Return whose entry changed for that reason. One correction gives it to several editions."""
    hidden = hidden_people()
    editions = list(Edition.objects.filter(reason=reason).values_list("rating_date", "number"))
    entries = Entry.objects.filter(
        player__in=hidden.records_of(people),
        edition__in=Edition.objects.filter(rating_date__in=[day for day, _number in editions]),
    )
    rows = entries.values_list(
        *("player", "edition__rating_date", "edition__number"),
        *("rating", "games", "rating_class", "status", "club", "sheet"),
    )
    figures = {(player, day, number): rest for player, day, number, *rest in rows}
    return {
        hidden.person_of[player]
        for player in {player for player, _day, _number in figures}
        for day, number in editions
        if figures.get((player, day, number)) != figures.get((player, day, number - 1))
    }
