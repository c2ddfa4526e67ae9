"""What other rules, with or without a conversion, would do to a list. Nothing is stored."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

import numpy as np

from ratings.engine.arithmetic import divide_half_up
from ratings.engine.columns import NO_RATING, Adjustment, Standings
from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.computing import rate
from ratings.lists.compute.game_rows import PeriodGames
from ratings.lists.compute.gathering import gather
from ratings.lists.compute.history import History
from ratings.lists.compute.inputs import Inputs
from ratings.lists.compute.rescaling import ConversionLine, Rescaling, rescalings_for
from ratings.lists.dates import is_published, next_date
from ratings.lists.models import RatingList
from ratings.lists.periods import games_due, games_rated
from ratings.lists.settings.adjusting import require_period
from ratings.lists.settings.conversions import conversion_on, converted_rows, without_conversion

USUAL_REACH = 600
"""How far above the new floor a suggested conversion ends: 2000 for a floor of 1400."""
MARGINS = range(0, 301, 50)
"""How far above the floor it may put the lowest rating."""


class MemberTotals(NamedTuple):
    """Totals over the members of one list."""

    rated: int
    withdrawn: int
    mean: int | None
    classes: dict[str, int]


class RuleEffect(NamedTuple):
    last: MemberTotals
    unconverted: MemberTotals
    converted: MemberTotals | None = None
    line: ConversionLine | None = None


def effect_of(
    rating_list: RatingList, rules: RuleSet, day: date, line: ConversionLine | None = None
) -> RuleEffect:
    """Try the rules with the given conversion, or else with the stored or a suggested one.

    For a date beyond the next, it is what these rules would do to the next list.
    """
    require_period(rating_list, day)
    shown = min(day, next_date(rating_list))
    rating_date = rating_list.dates.exclude(current=None).filter(date=shown).first()
    closed = rating_date and is_published(rating_list, shown)
    games = games_rated(rating_date) if rating_date and closed else games_due(rating_list, shown)
    history, fetched = History(rating_list), PeriodGames.fetch(games)
    if shown != day:
        inputs = gather(history, shown, fetched, rules)
        return RuleEffect(_totals(inputs, inputs.before), _totals_after(inputs))
    trial = partial(_inputs_with, history, day, fetched, rules)
    inputs = trial(None)
    last, unconverted = _totals(inputs, inputs.before), _totals_after(inputs)
    if line is None and (stored := conversion_on(rating_list, day)):
        line = ConversionLine.of(stored)
    line = line or _suggested(trial, inputs)
    converted = _totals_after(trial(line)) if line else None
    return RuleEffect(last, unconverted, converted, line)


def _inputs_with(
    history: History, day: date, games: PeriodGames, rules: RuleSet, line: ConversionLine | None
) -> Inputs:
    """Gather the period with this conversion, or none, in place of the date's own."""
    rating_list = history.rating_list
    rescalings = [each for each in rescalings_for(rating_list, day) if each.day != day]
    if line:
        rescalings.append(Rescaling.on(rating_list, day, line))
    inputs = without_conversion(rating_list, gather(history, day, games, rules, rescalings))
    moved = converted_rows(rating_list, inputs, line) if line else {}
    more = tuple(Adjustment(0, row, True, rating) for row, rating in moved.items())
    period = replace(inputs.period, adjustments=inputs.period.adjustments + more)
    return replace(inputs, period=period)


def _suggested(trial: Callable[[ConversionLine], Inputs], inputs: Inputs) -> ConversionLine | None:
    """Find the gentlest line after which the period's games push nobody under the floor."""
    floor, ratings = inputs.rules.lowest_rating or 0, inputs.before.rating
    under = ratings[(ratings != NO_RATING) & (ratings < floor)]
    if not len(under):
        return None
    lowest = int(under.min())
    lines = [ConversionLine(lowest, floor + more, floor + USUAL_REACH) for more in MARGINS]
    return next((each for each in lines if not _totals_after(trial(each)).withdrawn), lines[0])


def _totals_after(inputs: Inputs) -> MemberTotals:
    return _totals(inputs, rate(inputs).after)


def _totals(inputs: Inputs, standings: Standings) -> MemberTotals:
    member = inputs.period.facts.member
    rated = member & (standings.rating != NO_RATING)
    count, total = int(rated.sum()), int(standings.rating[rated].sum(dtype=np.int64))
    return MemberTotals(
        rated=count,
        withdrawn=int((member & ~rated & (inputs.before.rating != NO_RATING)).sum()),
        mean=int(divide_half_up(np.array(total), count)) if count else None,
        classes=dict(
            Counter(standings.rating_class[rated][np.argsort(-standings.rating[rated])].tolist())
        ),
    )
