"""Changing a list's rules from a rating date: what that would do, and converting the ratings.

A conversion is stored as adjustments before that date's games. It always starts from the list
before, so doing it again replaces it. Its line in the log says which adjustments it made.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from django.contrib.auth.models import User
from django.db.models import Max, QuerySet

from ratings.base.bulk import batches
from ratings.base.changes import changes_of, record_change
from ratings.engine import columns
from ratings.engine.arithmetic import divide_half_up
from ratings.engine.columns import NO_RATING, Ints, Standings
from ratings.engine.rule_set import RuleSet
from ratings.formats.limits import HIGHEST_RATING
from ratings.lists.adjusting import is_published, require_period, store_settings
from ratings.lists.computing import rate
from ratings.lists.corrections import recomputed
from ratings.lists.dates import next_date
from ratings.lists.editions import changing, discard_drafts
from ratings.lists.game_rows import GameRows, PeriodGames
from ratings.lists.gathering import gather
from ratings.lists.history import History
from ratings.lists.inputs import Inputs
from ratings.lists.marks import mark_list
from ratings.lists.models import Adjustment, ListRules, RatingList
from ratings.lists.periods import games_due, games_rated
from ratings.lists.setup import choose_rules
from ratings.words import Refusal, say

USUAL_REACH = 600
"""How far above the new floor a suggested conversion ends: 2000 for a floor of 1400."""
MARGINS = range(0, 301, 50)
"""How far above the floor it may put the lowest rating."""


@dataclass(frozen=True)
class Conversion:
    """The straight line that takes `old` to `new`, and leaves ratings from `pivot` up alone."""

    old: int
    new: int
    pivot: int

    def __post_init__(self) -> None:
        if not 0 < min(self.old, self.new) <= max(self.old, self.new) < self.pivot:
            raise Refusal(say("Both ratings must be under the one from which nothing changes."))

    def of(self, ratings: Ints) -> Ints:
        below = np.maximum(self.pivot - ratings.astype(np.int64), 0)
        span = self.pivot - self.old
        moved = divide_half_up(self.pivot * span - below * (self.pivot - self.new), span)
        applies = (below > 0) & (ratings != NO_RATING)
        return np.where(applies, np.clip(moved, 1, HIGHEST_RATING), ratings).astype(np.int32)


class Tally(NamedTuple):
    """The members of one list."""

    rated: int
    withdrawn: int
    mean: int | None
    classes: dict[str, int]


class Effect(NamedTuple):
    last: Tally
    unconverted: Tally
    converted: Tally | None
    conversion: Conversion | None


def effect_of(
    rating_list: RatingList, rules: RuleSet, day: date, conversion: Conversion | None = None
) -> Effect:
    """Changes nothing. With no conversion given, it tries the one in force, or a suggested one.

    For a date beyond the next, it is what these rules would do to the next list.
    """
    require_period(rating_list, day)
    shown = min(day, next_date(rating_list))
    rating_date = rating_list.dates.exclude(current=None).filter(date=shown).first()
    games = games_rated(rating_date) if rating_date else games_due(rating_list, shown)
    inputs = gather(History(rating_list), shown, PeriodGames.fetch(games), rules)
    tally = _tally(inputs, inputs.before)
    if shown != day:
        return Effect(tally, _tally(inputs, rate(inputs).after), None, None)
    inputs = _unconverted(rating_list, inputs)
    conversion = conversion or conversion_on(rating_list, day) or _suggested(inputs)
    converted = _tally_after(inputs, conversion) if conversion else None
    return Effect(tally, _tally(inputs, rate(inputs).after), converted, conversion)


def change_rules(
    rating_list: RatingList,
    rules: RuleSet,
    day: date,
    by: User | None,
    conversion: Conversion | None = None,
    reason: str = "",
) -> int:
    """How many ratings stand converted. Any earlier conversion for that date gives way."""
    with changing(rating_list):
        require_period(rating_list, day)
        if conversion and day > next_date(rating_list):
            raise Refusal(
                say(
                    "Ratings can be converted only once the list of {before} is published. "
                    "Change the rules now, and come back then to convert.",
                    before=rating_list.calendar.before(day),
                )
            )
        if conversion and not reason.strip():
            raise Refusal(say("A conversion needs a reason, which everyone can read."))
        choose_rules(rating_list, rules, day, by)
        discard_drafts(rating_list)
        wanted = _wanted(History(rating_list), day, conversion) if conversion else {}
        _store(rating_list, day, conversion, reason.strip(), wanted, by)
        return len(wanted)


def cancel_rules(rules: ListRules, by: User | None) -> None:
    """Take back a change that no published list has used, with its conversion."""
    rating_list, day = rules.rating_list, rules.valid_from
    with changing(rating_list):
        if day is None or is_published(rating_list, day):
            raise Refusal(say("These rules are in use. Change the rules instead."))
        if ListRules.objects.filter(pk=rules.pk).delete()[0]:
            _store(rating_list, day, None, "", {}, by)
            discard_drafts(rating_list)
            record_change(by, rating_list, say("The change of rules for {day} is off.", day=day))


def conversion_on(rating_list: RatingList, day: date) -> Conversion | None:
    logged = _logged(rating_list, day)
    return Conversion(*logged[0]["line"]) if logged and logged[0]["line"] else None


def outdated_conversions(rating_list: RatingList) -> list[date]:
    """Those that started from ratings which a correction changes, or has changed."""
    return [day for day, _, _ in _outdated(rating_list, date.min)]


def renew_conversions(rating_list: RatingList, by: User | None, since: date = date.min) -> None:
    """Convert again from the corrected ratings, so that a correction carries past that date.

    Lists from before `since` are taken as they were published.
    """
    with changing(rating_list):
        for day, conversion, wanted in _outdated(rating_list, since):
            _store(rating_list, day, conversion, _logged(rating_list, day)[0]["reason"], wanted, by)


def _outdated(
    rating_list: RatingList, since: date
) -> Iterator[tuple[date, Conversion, dict[int, int]]]:
    days = rating_list.rules.filter(valid_from__gte=since).order_by("valid_from")
    for day in days.values_list("valid_from", flat=True):
        if day and (conversion := conversion_on(rating_list, day)):
            history = History(rating_list)
            for edition, computed in recomputed(rating_list, since):
                if edition.rating_date.date >= day:
                    break
                history.remember(computed.snapshot())
            wanted = _wanted(history, day, conversion)
            if wanted != dict(_made(rating_list, day).values_list("player", "rating")):
                yield day, conversion, wanted


def _wanted(history: History, day: date, conversion: Conversion) -> dict[int, int]:
    inputs = gather(history, day, PeriodGames(GameRows.build(0), {}))
    moves = _moves(_unconverted(history.rating_list, inputs), conversion)
    return {int(inputs.players[row]): rating for row, rating in moves}


def _moves(inputs: Inputs, conversion: Conversion) -> list[tuple[int, int]]:
    """Rows with their new ratings. One that an officer sets before the games stays as set."""
    old = inputs.before.rating
    new = conversion.of(old)
    for each in inputs.period.adjustments:
        if each.before_games and each.rating is not None:
            new[each.player] = old[each.player]
    rows = np.flatnonzero(new != old)
    return list(zip(rows.tolist(), new[rows].tolist(), strict=True))


def _unconverted(rating_list: RatingList, inputs: Inputs) -> Inputs:
    made = set(_made(rating_list, inputs.period.date).values_list("id", flat=True))
    others = tuple(each for each in inputs.period.adjustments if each.key not in made)
    return replace(inputs, period=replace(inputs.period, adjustments=others))


def _converted(inputs: Inputs, conversion: Conversion) -> Inputs:
    more = (columns.Adjustment(0, row, True, new) for row, new in _moves(inputs, conversion))
    adjustments = (*inputs.period.adjustments, *more)
    return replace(inputs, period=replace(inputs.period, adjustments=adjustments))


def _suggested(inputs: Inputs) -> Conversion | None:
    """The gentlest after which the period's games push nobody under the floor."""
    floor, ratings = inputs.rules.lowest_rating or 0, inputs.before.rating
    under = ratings[(ratings != NO_RATING) & (ratings < floor)]
    if not len(under):
        return None
    tried = [Conversion(int(under.min()), floor + more, floor + USUAL_REACH) for more in MARGINS]
    return next((each for each in tried if not _tally_after(inputs, each).withdrawn), tried[0])


def _tally_after(inputs: Inputs, conversion: Conversion) -> Tally:
    return _tally(inputs, rate(_converted(inputs, conversion)).after)


def _tally(inputs: Inputs, standings: Standings) -> Tally:
    member = inputs.period.facts.member
    rated = member & (standings.rating != NO_RATING)
    count, total = int(rated.sum()), int(standings.rating[rated].sum(dtype=np.int64))
    return Tally(
        rated=count,
        withdrawn=int((member & ~rated & (inputs.before.rating != NO_RATING)).sum()),
        mean=int(divide_half_up(np.array(total), count)) if count else None,
        classes=dict(
            Counter(standings.rating_class[rated][np.argsort(-standings.rating[rated])].tolist())
        ),
    )


def _logged(rating_list: RatingList, day: date) -> list[dict[str, Any]]:
    """Newest first."""
    lines = changes_of(rating_list).filter(details__has_key="line")
    return [
        each for each in lines.values_list("details", flat=True) if each["valid_from"] == str(day)
    ]


def _made(rating_list: RatingList, day: date) -> QuerySet[Adjustment]:
    """The adjustments in force that a conversion made."""
    in_force = rating_list.adjustments.filter(date=day, withdrawn=False)
    made = in_force.none()
    for line in _logged(rating_list, day):
        made |= in_force.filter(id__range=line["adjustments"])
    return made


def _store(
    rating_list: RatingList,
    day: date,
    conversion: Conversion | None,
    reason: str,
    wanted: dict[int, int],
    by: User | None,
) -> None:
    """Only what differs, so that the other players' sheets stay as they are."""
    made = list(_made(rating_list, day).values_list("id", "player", "rating", "reason"))
    kept = {player for _, player, *rest in made if rest == [wanted.get(player), reason]}
    if len(kept) == len(made) == len(wanted) and conversion == conversion_on(rating_list, day):
        return
    for keys in batches(key for key, player, *_ in made if player not in kept):
        Adjustment.objects.filter(id__in=keys).update(withdrawn=True)
    first = _last_key() + 1
    news = {player: rating for player, rating in wanted.items() if player not in kept}
    settings = [(player, "before", rating, None, "", reason) for player, rating in news.items()]
    store_settings(rating_list, day, settings)
    change = record_change(
        by,
        rating_list,
        say("Ratings converted for {day}: {count}.", day=day, count=len(wanted)),
        valid_from=str(day),
        line=conversion and [conversion.old, conversion.new, conversion.pivot],
        reason=reason,
        adjustments=[first, _last_key()],
    )
    mark_list(rating_list, day, change)


def _last_key() -> int:
    return Adjustment.objects.aggregate(last=Max("id"))["last"] or 0
