"""What an officer looks at in an edition before approving it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext

from ratings.engine.registry import gives_first_rating, label_of
from ratings.lists.in_force import edition_before
from ratings.lists.models import Edition, EditionRecord, Entry
from ratings.lists.models.entry import CHANGE_OR_ZERO

MOVERS = 10
FIRST_OF_A_GROUP = 30


class PlayerGroup(NamedTuple):
    code: str
    label: str
    players: Sequence[int]


class EditionSummary:
    def __init__(self, edition: Edition) -> None:
        self.edition, rating_date = edition, edition.rating_date
        self.previous = edition_before(rating_date.rating_list, rating_date.date)

    def totals(self) -> list[tuple[str, Any, Any, Any]]:
        """Return rows of a label, the last list's figure, this list's, and the difference."""
        old, new = self.previous.totals if self.previous else {}, self.edition.totals
        labels = {
            "members": gettext("Members"),
            "rated": gettext("With a rating"),
            "ranked": gettext("Ranked"),
            "mean": gettext("Mean rating"),
            "games": gettext("Games"),
        }
        rows = [(label, old.get(key), new[key]) for key, label in labels.items()]
        before, after = dict(old.get("classes", [])), dict(new["classes"])
        for name in after | before:
            label = gettext("Class {name}").format(name=name)
            rows.append((label, before.get(name, 0) if old else None, after.get(name, 0)))
        return [
            (label, was, now, None if was is None or now is None else round(now - was, 1))
            for label, was, now in rows
        ]

    def gains(self) -> QuerySet[Entry]:
        return self._movers().filter(moved__gt=0).order_by("-moved", "position")[:MOVERS]

    def losses(self) -> QuerySet[Entry]:
        return self._movers().filter(moved__lt=0).order_by("moved", "-position")[:MOVERS]

    def groups(self) -> list[PlayerGroup]:
        """Group the players by notable rule, first rating and change of class."""
        records = EditionRecord.objects.filter(edition=self.edition)
        touched = records.values_list("touched", flat=True).first() or {}
        groups = [
            PlayerGroup(code, label_of(code).text(gettext), players)
            for code, players in sorted(touched.items())
            if not gives_first_rating(code)  # These have their own group.
        ]
        if not self.edition.is_opening:
            first = self._listed().filter(rating__isnull=False, change=None)
            groups.append(PlayerGroup("first", gettext("First ratings"), _players(first)))
        if self.previous:
            other = self._before().exclude(rating_class__in=["", OuterRef("rating_class")])
            changed = self._listed().filter(Exists(other))
            groups.append(PlayerGroup("classes", gettext("Class changes"), _players(changed)))
        return [group for group in groups if group.players]

    def first_of_groups(self) -> list[tuple[PlayerGroup, QuerySet[Entry]]]:
        return [(group, self.lines(group.players[:FIRST_OF_A_GROUP])) for group in self.groups()]

    def lines(self, players: Sequence[int]) -> QuerySet[Entry]:
        return self._lines().filter(player__in=players).order_by("position", "player")

    def _listed(self) -> QuerySet[Entry]:
        return self.edition.entries.exclude(position=None)

    def _before(self) -> QuerySet[Entry]:
        previous = self.previous.pk if self.previous else 0
        return Entry.objects.filter(edition=previous, player=OuterRef("player"))

    def _lines(self) -> Any:
        return (
            self.edition.entries.select_related("player")
            .defer("sheet", "state")
            .annotate(
                old_rating=Subquery(self._before().values("rating")),
                old_class=Subquery(self._before().values("rating_class")),
            )
        )

    def _movers(self) -> Any:
        return self._lines().exclude(position=None).alias(moved=CHANGE_OR_ZERO)


def _players(entries: QuerySet[Entry]) -> list[int]:
    return list(entries.order_by("position").values_list("player", flat=True))
