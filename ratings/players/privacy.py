"""Decide what may be shown of a player. Pages, search, downloads and the API all use this."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext

from ratings.base.remembering import remembered
from ratings.names.mentions import Mention, blot
from ratings.players.hidden_people import HiddenPeople, load_hidden_people
from ratings.players.models import Player

Guest = tuple[str, str]
"""A name and a FIDE id, as a file gave them."""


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


def is_public(path: str = "") -> Q:
    """Return a filter for public players, or for their rows (`is_public("player__")`).

    Anonymous players also have no club in public, and drop out of whatever is chosen or sorted by
    name, club, sex or age, since that would give them away.
    """
    return Q(**{f"{path}hidden": False, f"{path}erased": False})


@remembered
def hidden_people() -> HiddenPeople:
    return load_hidden_people()


def hidden_among(guests: Iterable[Guest]) -> set[Guest]:
    """Return the guests who are hidden players: they may have played before joining."""
    distinct = set(guests)
    hidden = hidden_people() if distinct else None
    return {guest for guest in distinct if hidden.behind_guest(*guest)} if hidden else set()


def public_text(text: str, about: Collection[int] = ()) -> str:
    """Blot hidden players out of a text. A surname alone goes too, if the text is `about` them."""
    found = _mentions(text)
    return blot(text, (each for each in found if each.sure or not each.people.isdisjoint(about)))


def perhaps_named(text: str) -> set[int]:
    """Return the hidden players of whom the text has a doubtful mention."""
    return {person for each in _mentions(text) if not each.sure for person in each.people}


@remembered
def _mentions(text: str) -> list[Mention]:
    return hidden_people().find(text) if text else []
