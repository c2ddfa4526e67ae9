"""What may be shown of a player. Pages, search, downloads and the API all ask here."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext

from ratings.base.bulk import batches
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
    """`names_hidden` is for staff, and for the pairing lists of signed-in organisers."""
    hidden, erased, *details = values
    if erased or (hidden and not names_hidden):
        return anonymous()
    return Shown(*details)  # type: ignore[arg-type]


def shown(player: Player, *, names_hidden: bool = False) -> Shown:
    values = tuple(getattr(player, name) for name in SHOWN_FIELDS)
    return shown_values(values, names_hidden=names_hidden)


def hidden_among(guest_names: Iterable[str]) -> set[str]:
    """Those that a hidden player bears, in any order. They may have played before they joined."""
    orders = {name: set(map(" ".join, rotations(fold(name).split()))) for name in guest_names}
    hidden = Player.objects.filter(hidden=True).values_list("folded_name", flat=True)
    borne = {
        name
        for batch in batches(set().union(*orders.values()))
        for name in hidden.filter(folded_name__in=batch)
    }
    return {name for name, spelled in orders.items() if spelled & borne}


def is_public(path: str = "") -> Q:
    """A filter for players, or for what points to them (`is_public("player__")`).

    Anonymous players also have no club in public, and drop out of whatever is chosen or sorted by
    name, club, sex or age, since that would give them away.
    """
    return Q(**{f"{path}hidden": False, f"{path}erased": False})
