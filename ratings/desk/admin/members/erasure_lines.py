"""The lines of an erasure's preview, in sections and with their ticks."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.urls import NoReverseMatch, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from ratings.members.erasing.traces import Kind

MOST_TICKED_BOXES = 700
"""Django refuses a form of over 1,000 values. Further sure lines cannot be unticked."""
PLACES_SHOWN = 4
FEW = 10
OWN = "own"
SECTIONS: dict[str, tuple[Any, Any]] = {
    OWN: (_("Their own tournaments"), _("The name and details go. The games stay.")),
    Kind.APPEARANCE: (
        _("In tournaments and reports"),
        _("The name and details go. The games stay."),
    ),
    Kind.DISPUTE: (
        _("Disputes that they opened"),
        _("The name, address, text and answer go, and so does all mail to that address."),
    ),
    Kind.TEXT: (
        _("In titles, reasons and other texts"),
        _("The marked words become […]. The result of a job is discarded whole."),
    ),
    Kind.MAIL: (_("In mail"), _("The mail is deleted from the outbox, also if it still waits.")),
    Kind.FILE: (_("In other files"), _("The whole file is emptied.")),
}
PLACE_NAMES = {
    "lists.pastfile": _("past list"),
    "base.lastrun": _("notes of the last run"),
}
Line = dict[str, Any]


class Lines:
    """`sent` are the ticks of the form, or None while it has not been sent."""

    def __init__(self, stored: list[Line], sent: Collection[str] | None, user: User) -> None:
        self._user = user
        open_to_choice = [line for line in stored if line["ticked"] and not line["fixed"]]
        surplus = {line["key"] for line in open_to_choice[MOST_TICKED_BOXES:] if line["sure"]}
        self._lines: list[Line] = []
        for line in stored:
            fixed = line["fixed"] or line["key"] in surplus
            ticked = fixed or (line["ticked"] if sent is None else line["key"] in sent)
            section = OWN if line["fixed"] else line["kind"]
            self._lines.append(line | {"section": section, "fixed": fixed, "ticked": ticked})
        self.ticked = [line["key"] for line in self._lines if line["ticked"]]

    def sure(self) -> list[dict[str, Any]]:
        return list(self._sections(sure=True))

    def doubtful(self) -> list[dict[str, Any]]:
        return list(self._sections(sure=False))

    def counts(self) -> dict[str, int]:
        sure = [line for line in self._lines if line["sure"]]
        return {
            "sure": len(sure),
            "doubtful": len(self._lines) - len(sure),
            "files": len({key for line in sure for key, _name in line["files"]}),
        }

    def _sections(self, sure: bool) -> Iterator[dict[str, Any]]:
        for name, (heading, effect) in SECTIONS.items():
            lines = [
                line for line in self._lines if (line["section"], line["sure"]) == (name, sure)
            ]
            if lines:
                lines.sort(key=lambda line: not line.get("new"))
                yield {
                    "heading": heading,
                    "effect": effect,
                    "lines": list(map(self._with_links, lines)),
                    "is_open": name != OWN or len(lines) <= FEW or lines[0].get("new"),
                }

    def _with_links(self, line: Line) -> Line:
        places = line["places"][:1] if line["kind"] == Kind.APPEARANCE else line["places"]
        return {
            **line,
            "links": [self._link(*place) for place in places[:PLACES_SHOWN]],
            "more": max(len(places) - PLACES_SHOWN, 0),
            "day": line["day"] and date.fromisoformat(line["day"]),
        }

    def _link(self, label: str, key: object) -> tuple[object, str]:
        """Return the kind of record, and its address if this user has a page for it."""
        name = capfirst(PLACE_NAMES.get(label) or apps.get_model(label)._meta.verbose_name)
        if self._user.has_perm(label.replace(".", ".view_")):
            with suppress(NoReverseMatch):
                return name, reverse(f"admin:{label.replace('.', '_')}_change", args=[key])
        return name, ""
