"""Decide what may be shown of a player. Pages, search, downloads and the API all use this."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from ratings.base.bulk import fetch_fixed, rows_where
from ratings.base.remembering import remembered
from ratings.names.folding import fold, rotations
from ratings.names.mentions import NameFinder, blot
from ratings.players.models import Player


class Shown(NamedTuple):
    """A player as the public sees them. An anonymous one has no id, and so no page."""

    name: str
    member_id: str = ""
    birth_year: int | None = None
    sex: str = ""
    federation: str = ""
    title: str = ""
    fide_id: str = ""

    @property
    def anonymous(self) -> bool:
        return not self.member_id


SHOWN_FIELDS = ("hidden", "erased", *Shown._fields)
"""For `values_list`, in the order that `shown_values` takes them."""


def anonymous() -> Shown:
    return Shown(gettext("Anonymous"))


def shown_values(values: tuple[object, ...], *, names_hidden: bool = False) -> Shown:
    """Return what to show. `names_hidden` reveals hidden players, for staff and organisers."""
    hidden, erased, *details = values
    if erased or (hidden and not names_hidden):
        return anonymous()
    return Shown(*details)  # type: ignore[arg-type]


def shown(player: Player, *, names_hidden: bool = False) -> Shown:
    values = tuple(getattr(player, name) for name in SHOWN_FIELDS)
    return shown_values(values, names_hidden=names_hidden)


def hidden_among(guest_names: Iterable[str]) -> set[str]:
    """Return the guest names that a hidden player has: they may have played before joining."""
    orders = {name: set(map(" ".join, rotations(fold(name).split()))) for name in guest_names}
    hidden = Player.objects.filter(hidden=True).values_list("folded_name", flat=True)
    taken = set(rows_where(hidden, "folded_name", set().union(*orders.values())))
    return {name for name, spelled in orders.items() if spelled & taken}


def is_public(path: str = "") -> Q:
    """Return a filter for public players, or for their rows (`is_public("player__")`).

    Anonymous players also have no club in public, and drop out of whatever is chosen or sorted by
    name, club, sex or age, since that would give them away.
    """
    return Q(**{f"{path}hidden": False, f"{path}erased": False})


def public_text(text: str, about: Collection[int] = ()) -> str:
    """Blot hidden players out of a text. A surname alone goes too, if the text is `about` them."""
    found = _hidden_names().find(text) if text else []
    return blot(text, (each for each in found if each.sure or not each.people.isdisjoint(about)))


@remembered
def _hidden_names() -> NameFinder:
    return _finder_of(tuple(fetch_fixed(_hidden_rows)))


def _hidden_rows() -> QuerySet[Player, Any]:
    return Player.objects.filter(hidden=True).values_list("pk", "name")


@lru_cache(maxsize=1)
def _finder_of(rows: tuple[tuple[int, str], ...]) -> NameFinder:
    return NameFinder(rows)
