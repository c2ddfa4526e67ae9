"""Decide what may be shown of a player. Pages, search, downloads and the API all use this."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext

from ratings.base.bulk import rows_where
from ratings.names.folding import fold, rotations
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
