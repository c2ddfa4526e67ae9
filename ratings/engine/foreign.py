"""Gives members who play for another country their FIDE rating, where a list is set to."""

import numpy as np

from ratings.engine.adjustments import put_ratings
from ratings.engine.codes import StepKind
from ratings.engine.columns import NO_RATING, Facts, Flags, Standings
from ratings.engine.rule_set import RuleSet
from ratings.engine.totals import fill_missing_totals
from ratings.engine.working import Steps
from ratings.words import N_

FIDE_REPLACES = StepKind(
    "foreign.replaced",
    N_(
        "Members who play for another country get their FIDE rating on this list: {rating}, in "
        "place of {old}."
    ),
    label=N_("Plays for another country: FIDE rating"),
)
FIDE_GIVEN = StepKind(
    "foreign.given",
    N_("Members who play for another country get their FIDE rating on this list: {rating}."),
    label=N_("Plays for another country: FIDE rating, with nothing to replace"),
)
NO_FIDE_RATING = StepKind(
    "foreign.no_fide_rating",
    N_("Plays for another country, but no FIDE rating is known, so this list's own rules hold."),
    label=N_("Plays for another country: no FIDE rating"),
)
CODES = {kind.code for kind in (FIDE_REPLACES, FIDE_GIVEN, NO_FIDE_RATING)}


def give_fide_ratings(rules: RuleSet, standings: Standings, facts: Facts, played: Flags) -> Steps:
    """Replace the period's results of the members whom `facts.foreign` flags, in place."""
    steps, foreign = Steps(), facts.foreign & facts.member
    steps.add(NO_FIDE_RATING, np.flatnonzero(foreign & played & (facts.fide_rating == NO_RATING)))
    players = np.flatnonzero(foreign & (facts.fide_rating > NO_RATING))
    if not len(players):
        return steps
    old, ratings = standings.rating[players], facts.fide_rating[players]
    replaced = (old != NO_RATING) & (old != ratings)
    steps.add(FIDE_REPLACES, players, only=replaced, old=old, rating=ratings)
    steps.add(FIDE_GIVEN, players, only=~replaced, rating=ratings)
    put_ratings(standings, players, ratings)
    steps += fill_missing_totals(rules, standings)
    return steps
