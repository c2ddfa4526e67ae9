"""What every list shows beside the rating: status, class, rank, peak and last game."""

from datetime import date, timedelta

import numpy as np

from ratings.engine.calendars import Calendar
from ratings.engine.codes import TEXT, StepKind
from ratings.engine.columns import NO_RATING, Facts, Flags, Ints, Period, Standings, Status
from ratings.engine.lines import Lines
from ratings.engine.rule_set import RuleSet
from ratings.engine.working import Steps
from ratings.words import N_

CLASS_FIXED = StepKind(
    "class_fixed",
    N_("Classes are fixed anew on this list: the rating of {rating} gives class {name}."),
    name=TEXT,
)
BECAME_INACTIVE = StepKind(
    "inactive",
    N_("No rated game in {months} months: inactive, with the rating kept."),
    label=N_("Became inactive"),
)


def record_last_games(standings: Standings, lines: Lines) -> None:
    latest = np.append(standings.last_played, np.int32(0))
    days = lines.of_game(lines.games.day)
    days *= lines.counted
    np.maximum.at(latest, lines.player, days)
    standings.last_played[:] = latest[:-1]


def record_peaks(standings: Standings) -> None:
    np.maximum(standings.peak_rating, standings.rating, out=standings.peak_rating)


def assume_last_played(rules: RuleSet, standings: Standings, day: date) -> None:
    """Count inactivity from this day for rated players whose last game is unknown."""
    if rules.inactive_months:
        unknown = (standings.last_played == 0) & (standings.status != Status.INACTIVE)
        standings.last_played[unknown & (standings.rating > NO_RATING)] = day.toordinal()


def set_status(rules: RuleSet, standings: Standings, day: date, played: Flags) -> Steps:
    rated = standings.rating > NO_RATING
    status = np.where(rules.is_established(standings), Status.ESTABLISHED, Status.PROVISIONAL)
    steps = Steps()
    if rules.inactive_months:
        idle = (
            rated & ~played & (standings.last_played < _months_before(day, rules.inactive_months))
        )
        newly = np.flatnonzero(idle & (standings.status != Status.INACTIVE))
        steps.add(BECAME_INACTIVE, newly, months=rules.inactive_months)
        status[idle] = Status.INACTIVE
    standings.status[:] = np.where(rated, status, Status.UNRATED)
    return steps


def give_missing_classes(rules: RuleSet, standings: Standings) -> None:
    missing = np.flatnonzero(standings.rating_class == "")
    standings.rating_class[missing] = rules.classes.of(standings.rating[missing])


def set_classes(rules: RuleSet, standings: Standings, period: Period) -> Steps:
    steps = Steps()
    if rules.class_month and not period.new_rules:
        fixing_day = Calendar("yearly", rules.class_month).latest(period.date)
        if fixing_day <= period.previous_date:
            give_missing_classes(rules, standings)
            return steps
    classes = rules.classes.of(standings.rating)
    if rules.class_month:
        moved = np.flatnonzero((classes != standings.rating_class) & (classes != ""))
        steps.add(CLASS_FIXED, moved, rating=standings.rating[moved], name=classes[moved])
    standings.rating_class[:] = classes
    return steps


def ranks(rules: RuleSet, standings: Standings, facts: Facts) -> Ints:
    """Rank the active, rated members. Ties share a rank, and everyone else gets 0."""
    active = (standings.rating > NO_RATING) & (standings.status != Status.INACTIVE)
    ranked = np.flatnonzero(facts.member & active & rules.may_rank(standings))
    merit = standings.rating[ranked].astype(np.int64) << 32
    if rules.more_games_rank_first:
        merit += standings.games[ranked]
    _, level, sharing = np.unique(-merit, return_inverse=True, return_counts=True)
    rank = np.zeros(len(standings), np.int32)
    rank[ranked] = (np.cumsum(sharing) - sharing + 1)[level]
    return rank


def in_order(rank: Ints, standings: Standings, facts: Facts) -> Ints:
    """Sort the members' rows: by rank, then the unranked by rating, then the unrated."""
    members = np.flatnonzero(facts.member)
    rank, rating = rank[members], standings.rating[members]
    return members[np.lexsort((rank, -rating, rank == 0))].astype(np.int32)


def _months_before(day: date, months: int) -> int:
    year, month = divmod(max(day.year * 12 + day.month - 1 - months, 12), 12)
    return (date(year, month + 1, 1) + timedelta(day.day - 1)).toordinal()
