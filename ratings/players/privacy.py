"""What may be shown of a player. Pages, search, downloads and the API all ask here."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext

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


def shown_values(values: tuple[object, ...], *, names_hidden: bool = False) -> Shown:
    """`names_hidden` is for staff, and for the pairing lists of signed-in organisers."""
    hidden, erased, *details = values
    if erased or (hidden and not names_hidden):
        return Shown(gettext("Anonymous"))
    return Shown(*details)  # type: ignore[arg-type]


def shown(player: Player, *, names_hidden: bool = False) -> Shown:
    values = tuple(getattr(player, name) for name in SHOWN_FIELDS)
    return shown_values(values, names_hidden=names_hidden)


def is_public(path: str = "") -> Q:
    """A filter for players, or for what points to them (`is_public("player__")`).

    Anonymous players also have no club in public, and drop out of whatever is chosen or sorted by
    name, club, sex or age, since that would give them away.
    """
    return Q(**{f"{path}hidden": False, f"{path}erased": False})
