"""A club's members on a day, with the ratings that were official then."""

from datetime import date
from typing import Any, NamedTuple

import numpy as np
from django.db.models import F, OuterRef, QuerySet, Subquery

from ratings.engine.arithmetic import divide_half_up
from ratings.lists.models import Edition, Entry
from ratings.players.models import Club, Membership
from ratings.players.privacy import SHOWN_FIELDS, Shown, is_public, shown_values
from ratings.players.search import is_unmerged

TEAM = 8


class Member(NamedTuple):
    player: Shown
    rating: int | None
    change: int | None
    rating_class: str | None


class Strength(NamedTuple):
    members: int
    rated: int
    mean: int | None
    team_mean: int | None
    """The mean of the best eight, if there are as many."""


def public_memberships(day: date) -> QuerySet[Membership]:
    return Membership.objects.on(day).filter(is_public("player__"), is_unmerged("player__"))


def members_on(club: Club, day: date, edition: Edition | None) -> list[Member]:
    """Return the club's public members on that day, strongest first."""
    entry = Entry.objects.filter(edition=edition.pk if edition else 0, player=OuterRef("player"))
    figures: list[Any] = [Subquery(entry.values(name)) for name in Member._fields[1:]]
    person = [F(f"player__{name}") for name in SHOWN_FIELDS]
    rows = public_memberships(day).filter(club=club).order_by("player__folded_name", "player")
    members = [
        Member(shown_values(row[3:]), *row[:3]) for row in rows.values_list(*figures, *person)
    ]
    return sorted(members, key=lambda member: -(member.rating or 0))


def strength_of(members: list[Member]) -> Strength:
    ratings = [member.rating for member in members if member.rating]
    team = ratings[:TEAM] if len(ratings) >= TEAM else []
    return Strength(len(members), len(ratings), _mean(ratings), _mean(team))


def _mean(ratings: list[int]) -> int | None:
    return int(divide_half_up(np.array(sum(ratings)), len(ratings))) if ratings else None
