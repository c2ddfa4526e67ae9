"""Selects a list's players by federation or region, and ranks a selection within itself."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import Any

from django.db.models import Count, Q, QuerySet

from ratings.base.bulk import distinct_texts, fetch_fixed
from ratings.formats.countries import CODES
from ratings.players.federations import is_foreign
from ratings.players.models import Club, Player
from ratings.players.privacy import is_public


def of_federation(code: str, own_code: str) -> Q:
    """Select the entries of a federation's public players. Those with no code are our own."""
    if code.upper() == own_code.upper():
        return is_public("player__") & ~is_foreign(own_code, "player__")
    return is_public("player__") & Q(player__federation__iexact=code)


def plays_for(code: str, own_code: str, federation: str) -> bool:
    """Tell whether `of_federation` selects a public player who has that for a federation."""
    code, own_code, federation = code.upper(), own_code.upper(), federation.upper()
    return federation == code or (code == own_code and federation not in CODES)


def of_region(region: str) -> Q:
    """Select the entries of public players whose club on that list lies in the region."""
    return is_public("player__") & Q(club__in=clubs_in(region))


def clubs_in(region: str) -> QuerySet[Club, int]:
    # Folded here, since SQLite knows the letter case of ASCII only.
    spellings = [name for name in regions() if name.casefold() == region.casefold()]
    return Club.objects.filter(region__in=spellings).order_by().values_list("pk", flat=True)


def federations(own_code: str) -> list[str]:
    """Return the codes that public players have, with our own first."""
    texts = {text.upper() for text in distinct_texts(Player, "federation", "hidden", "erased")}
    codes = {text if text in CODES else own_code.upper() or text for text in texts} - {""}
    return sorted(codes, key=lambda code: (code != own_code.upper(), code))


def regions() -> list[str]:
    return sorted((name for (name,) in fetch_fixed(_regions)), key=str.casefold)


def ranks_within(selection: QuerySet[Any], ranks: Iterable[int | None]) -> dict[int | None, int]:
    """Map these ranks on the whole list to ranks among the selected entries. Ties stay ties."""
    wanted = {rank for rank in ranks if rank}
    if not wanted:
        return {}
    # Whoever has a better rank stands above that row, so only the head of the list is read.
    ahead = selection.filter(position__lt=max(wanted), rank__isnull=False).order_by()
    sharing = dict(ahead.values_list("rank").annotate(Count("pk")))
    within: dict[int | None, int] = {}
    place = 1
    for rank in sorted({*wanted, *sharing}):
        within[rank] = place
        place += sharing.get(rank, 0)
    return within


def totals_within(rows: list[tuple[Any, ...]], classes: list[str]) -> dict[str, Any]:
    """Sum up rows of rank, rating and class as a list is: its mean and classes count the ranked."""
    ranked = [rating for rank, rating, _class in rows if rank]
    sizes = Counter(name for rank, _rating, name in rows if rank)
    return {
        "members": len(rows),
        "rated": sum(bool(rating) for _rank, rating, _class in rows),
        "mean": fmean(ranked) if ranked else None,
        "classes": [[name, sizes[name]] for name in classes if name in sizes],
    }


def _regions() -> QuerySet[Club, Any]:
    return Club.objects.exclude(region="").order_by().values_list("region").distinct()
