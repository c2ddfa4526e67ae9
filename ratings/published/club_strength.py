"""A club's members on a day, with the ratings that were official then."""

from datetime import date
from typing import Any, NamedTuple

import numpy as np
from django.db.models import F, OuterRef, QuerySet, Subquery

from ratings.engine.arithmetic import divide_half_up
from ratings.lists.models import Entry
from ratings.players.models import Club, Membership
from ratings.players.privacy import SHOWN_FIELDS, Shown, is_public, shown_values
from ratings.players.search import is_unmerged
from ratings.published.published_list import PublishedList

TEAM = 8


class Member(NamedTuple):
    player: Shown
    rating: int | None
    change: int | None
    rating_class: str | None
    deviation: int | None


class Strength(NamedTuple):
    members: int
    rated: int
    mean: int | None
    team_mean: int | None
    """The mean of the best eight, if there are as many."""


def public_memberships(day: date) -> QuerySet[Membership]:
    return Membership.objects.on(day).filter(is_public("player__"), is_unmerged("player__"))


def members_on(club: Club, day: date, published: PublishedList | None) -> list[Member]:
    """Return the club's public members on that day, strongest first.

    Memberships do not reach into the past, so there the list in force says who they were.
    """
    rows: QuerySet[Any]
    figures: list[Any] = list(Member._fields[1:])
    if published and published.is_past:
        rows = published.entries.filter(is_public("player__"), position__isnull=False)
    else:
        entries = published.entries if published else Entry.objects.filter(edition=0)
        entry = entries.filter(player=OuterRef("player"))
        rows, figures = public_memberships(day), [Subquery(entry.values(name)) for name in figures]
    person = [F(f"player__{name}") for name in SHOWN_FIELDS]
    rows = rows.filter(club=club).order_by("player__folded_name", "player")
    members = [
        Member(shown_values(row[4:]), *row[:4]) for row in rows.values_list(*figures, *person)
    ]
    return sorted(members, key=lambda member: -(member.rating or 0))


def strength_of(members: list[Member]) -> Strength:
    ratings = [member.rating for member in members if member.rating]
    team = ratings[:TEAM] if len(ratings) >= TEAM else []
    return Strength(len(members), len(ratings), _mean(ratings), _mean(team))


def _mean(ratings: list[int]) -> int | None:
    return int(divide_half_up(np.array(sum(ratings)), len(ratings))) if ratings else None
