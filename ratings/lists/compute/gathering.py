"""Read the current records for one rating date, as the engine's inputs."""

from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np

from ratings.engine import columns
from ratings.engine.columns import Games, PastList, Period
from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.fetching import locate
from ratings.lists.compute.foreign import with_foreign
from ratings.lists.compute.game_rows import PeriodGames
from ratings.lists.compute.history import History
from ratings.lists.compute.inputs import Inputs
from ratings.lists.compute.rescaling import Rescaler, Rescaling, flag_converted, rescalings_for
from ratings.lists.compute.roster import Roster
from ratings.lists.dates import is_continuous_on
from ratings.lists.models import Adjustment, EditionRecord, RatingList
from ratings.lists.periods import games_due


def gather(
    history: History,
    day: date,
    period_games: PeriodGames,
    rules: RuleSet | None = None,
    rescalings: Sequence[Rescaling] | None = None,
) -> Inputs:
    """Read a period's inputs. Any `rules` and `rescalings` are tried in place of the list's own."""
    rating_list = history.rating_list
    rules = rules or rating_list.rules_on(day)
    previous = history.previous(day)
    previous_date = previous.date if previous else _first_period_start(rating_list, day)
    continuous = is_continuous_on(rating_list, day)
    carried = previous.players if previous else np.empty(0, np.int32)
    roster = Roster.on(rating_list, day, carried, history.only)
    games, ids = period_games.for_engine(roster)
    if rescalings is None:
        rescalings = rescalings_for(rating_list, day)
    rescaler = Rescaler(rating_list, day, roster.players, rescalings)
    looking_back = rules.without_reporting_limit() if continuous else rules
    # A continuous list's last date may be long ago, and its standard list has moved on since.
    known_on = day - timedelta(days=1) if continuous else previous_date
    facts = with_foreign(roster.facts(rules, known_on), roster, rules)
    period = Period(
        date=day,
        previous_date=previous_date,
        games=rescaler.guests(
            _with_earlier_ratings(games, looking_back, history, roster, rescaler)
        ),
        facts=rescaler.facts(facts, known_on),
        adjustments=_adjustments(roster, previous.date if previous else date.min),
        new_rules=previous is not None and rules.is_new_after(previous.rules),
        continuous=continuous,
    )
    return Inputs(rules, roster.players, roster.clubs, roster.standings_in(previous), period, ids)


def gather_due(history: History, day: date, tournament: int | None = None) -> Inputs:
    """Read the next edition's inputs. With a `tournament`, look for new games only in that."""
    games = games_due(history.rating_list, day, tournament=tournament)
    return gather(history, day, PeriodGames.fetch(games))


def _first_period_start(rating_list: RatingList, day: date) -> date:
    """Return the date before a list's first. Once published, it outlasts a change of calendar."""
    published = EditionRecord.objects.filter(
        edition__current_for__rating_list=rating_list, edition__current_for__date=day
    )
    if stored := published.values_list("inputs", flat=True).first():
        return Inputs.from_bytes(bytes(stored)).period.previous_date
    return rating_list.calendar.before(day)


def _with_earlier_ratings(
    games: Games, rules: RuleSet, history: History, roster: Roster, rescaler: Rescaler
) -> Games:
    first_day = rules.looks_back_to(games)
    if first_day is None:
        return games
    past = [
        PastList(
            snapshot.date,
            roster.standings_in(snapshot),
            roster.facts_then(rules, snapshot.date),
        )
        for snapshot in history.in_force_between(first_day, roster.day)
    ]
    if not past:
        return games
    brought = rules.bring_ratings(games, past)
    if not rescaler.changes_since(past[0].date):
        return brought
    return flag_converted(rules.bring_ratings(games, [*map(rescaler.past_list, past)]), brought)


def _adjustments(roster: Roster, after: date) -> tuple[columns.Adjustment, ...]:
    """Read the adjustments dated since the last list, so that a new calendar loses none."""
    stored = roster.rating_list.adjustments.filter(
        withdrawn=False, date__gt=after, date__lte=roster.day
    )
    if roster.only is not None:
        stored = stored.filter(player__in=roster.only)
    fields = ["player", "id", "moment", "rating", "games", "rating_class"]
    values = list(stored.order_by("date", "id").values_list(*fields))
    owners = np.array([player for player, *_ in values], np.int32)
    rows, found = locate(roster.players, owners)
    return tuple(
        columns.Adjustment(
            key, row, moment == Adjustment.Moment.BEFORE, rating, games, name or None
        )
        for row, has_standing, (_, key, moment, rating, games, name) in zip(
            rows.tolist(), found, values, strict=True
        )
        if has_standing
    )
