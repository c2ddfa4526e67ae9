"""Which members get their FIDE rating on a rating date, since they play for another country."""

from dataclasses import replace

import numpy as np
from django.db.models import QuerySet

from ratings.base.models import Federation
from ratings.engine.columns import Facts
from ratings.engine.foreign import CODES
from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.fetching import column_for, fetch_ints
from ratings.lists.compute.inputs import Inputs
from ratings.lists.compute.roster import Roster
from ratings.lists.dates import closed_dates
from ratings.lists.models import EditionRecord, RatingDate
from ratings.players.federations import is_foreign
from ratings.players.models import Player


def foreign_players() -> QuerySet[Player]:
    """Return those whose federation is another than ours: nobody, while our code is not set."""
    if not (own := Federation.load().country):
        return Player.objects.none()
    return Player.objects.filter(is_foreign(own))


def with_foreign(facts: Facts, roster: Roster, rules: RuleSet) -> Facts:
    """Flag the foreign members. A published date keeps those that it came out with."""
    if published := closed_dates().filter(rating_list=roster.rating_list, date=roster.day).first():
        return _as_published(facts, roster, published)
    if not roster.rating_list.fide_for_foreign or rules.scoring != "chess":
        return facts
    players = foreign_players()
    (ids,) = fetch_ints(
        players if roster.only is None else players.filter(pk__in=roster.only), "id"
    )
    return replace(facts, foreign=np.isin(roster.players, ids) & facts.member)


def _as_published(facts: Facts, roster: Roster, rating_date: RatingDate) -> Facts:
    """Take the flags and FIDE ratings from stored inputs, since a federation has no date.

    They are those of before any later correction, so that undoing a merge restores them too.
    """
    editions = rating_date.editions.exclude(published_at=None).order_by("number")
    edition = editions.filter(published_at__date__lte=rating_date.date).last() or editions[0]
    if not CODES.intersection(step["code"] for step in edition.legend["steps"].values()):
        return facts
    stored = EditionRecord.objects.values_list("inputs", flat=True).get(edition=edition)
    read = Inputs.from_bytes(bytes(stored))
    then = read.period.facts
    # Of two merged records, one with a FIDE rating comes last, and so holds.
    rows = np.flatnonzero(then.foreign)[np.argsort(then.fide_rating[then.foreign], kind="stable")]
    ids = np.array([roster.merges.get(pk, pk) for pk in read.players[rows].tolist()], np.int32)
    foreign = np.isin(roster.players, ids)
    ratings = column_for(roster.players, ids, then.fide_rating[rows])
    return replace(
        facts, foreign=foreign, fide_rating=np.where(foreign, ratings, facts.fide_rating)
    )
