"""Conditions on games for rules that rate an event whole, once it has ended."""

from datetime import date

from django.db.models import Q
from django.db.models.lookups import LessThan

from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.fetching import Ordinal


def rated_whole(rules: RuleSet) -> Q:
    """Select the games of events that these rules rate whole, as `RuleSet.rates_whole` does."""
    length = Ordinal("tournament__end") - Ordinal("tournament__start")
    return Q(LessThan(length, rules.whole_event_days))


def over_before(rules: RuleSet, day: date) -> Q:
    """Select the games played before the day, and of an event rated whole only if it has ended."""
    if not rules.whole_event_days:
        return Q(day__lt=day)
    return Q(day__lt=day) & (Q(tournament__end__lt=day) | ~rated_whole(rules))
