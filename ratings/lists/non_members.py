"""Who played without being a member on the day."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Case, DateField, Exists, OuterRef, Q, QuerySet, When

from ratings.lists.models import Edition
from ratings.players.models import Membership
from ratings.tournaments.models.game import GameQuerySet


def with_first_days() -> QuerySet[Any]:
    """Return the memberships, each with its `first_day`, which is None if it is not known.

    The date of an opening list is not known to be one: members who come with no date get it.
    """
    openings = Edition.objects.filter(is_opening=True).values_list("rating_date__date", flat=True)
    unknown = When(start__in=list(openings), then=None)
    return Membership.objects.annotate(
        first_day=Case(unknown, default="start", output_field=DateField())
    )


def games_as_non_member(games: GameQuerySet) -> Counter[int]:
    """Count by participant, guests too, the games played on a day without a membership."""
    # A game of many players is stored as every pair of them, and counts once.
    distinct = {(side, table or -game) for side, table, game in _sides_without_membership(games)}
    return Counter(side for side, _ in distinct)


def _sides_without_membership(games: GameQuerySet) -> Iterator[tuple[int, int, int]]:
    day = OuterRef("day")
    covering = with_first_days().filter(
        Q(first_day=None) | Q(first_day__lte=day), Q(end=None) | Q(end__gte=day)
    )
    for side in ("white", "black"):
        is_member = Exists(covering.filter(player=OuterRef(f"{side}__player")))
        yield from games.filter(~is_member).values_list(side, "table", "pk")
