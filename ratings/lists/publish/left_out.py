"""The accepted games that an edition leaves out, counted by cause."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum

from django.db.models import Case, Q, Value, When

from ratings.lists.dates import cutoff_of
from ratings.lists.in_force import edition_before
from ratings.lists.models import Edition, RatedGame
from ratings.lists.periods import before_opening, has_period, in_history, in_time, over_for
from ratings.lists.whole_events import rated_whole
from ratings.tournaments.models import Game
from ratings.tournaments.models.game import GAME_COUNT
from ratings.words import N_, Message, say


class Cause(Enum):
    DEADLINE = N_("Missed the deadline")
    PART_LATE = N_("Of a tournament that is rated whole, of which a part missed the deadline")
    TOO_LATE = N_("Reported too late ever to count")
    NOT_COMPUTED = N_("Due since this was computed")
    UNFINISHED = N_("Of a tournament that is rated whole, and ends later")
    LATER = N_("Played in a later period")
    CORRECTION = N_("Waiting for the correction of an earlier list")
    BEFORE_OPENING = N_("From before the list began")
    VOID = N_("Made void")
    UNPLAYED = N_("Not played, such as forfeits")


DUE, OF_NO_CONCERN = "DUE", ""
_ON_ITS_LIST = [RatedGame.Pending.NOTHING, RatedGame.Pending.LEAVING]


@dataclass(frozen=True)
class LeftOut:
    counts: dict[Cause, int]

    @property
    def heading(self) -> Message:
        if not self.counts:
            return say("No accepted game is left out.")
        return say("Accepted games left out: {count}.", count=sum(self.counts.values()))

    @property
    def causes(self) -> list[tuple[Message, int]]:
        return [(Message(cause.value), count) for cause, count in self.counts.items()]


def left_out_of(edition: Edition) -> LeftOut:
    """Count the games that neither this edition nor an earlier one rates.

    It reads today's records, so it is for a draft, or an edition that has just been published.
    """
    rating_list, day = edition.rating_date.rating_list, edition.rating_date.date
    dates = rating_list.dates.filter(date__lte=day)
    if edition.published_at is None:
        dates = dates.exclude(date=day)
    rated = has_period(rating_list, rating_date__in=dates.values("pk"), pending__in=_ON_ITS_LIST)
    games = Game.objects.filter(
        Q(played=False) | ~Q(rated),
        ~in_history(rating_list),
        dropped=False,
        tournament__category=rating_list.category_id,
        tournament__rated_elsewhere=False,
    )
    # By tournament, since tables are numbered within one.
    groups = games.annotate(cause=_cause(edition)).values("cause", "tournament").order_by()
    found: Counter[str] = Counter()
    for cause, count in groups.annotate(count=GAME_COUNT).values_list("cause", "count"):
        found[cause] += count
    found[Cause.TOO_LATE.name] = too_late = edition.totals.get("too_late", 0)
    in_draft = 0 if edition.published_at else edition.totals["games"] + too_late
    found[Cause.NOT_COMPUTED.name] = found[DUE] - in_draft
    return LeftOut({cause: found[cause.name] for cause in Cause if found[cause.name] > 0})


def _cause(edition: Edition) -> Case:
    """Return the expression that names a game's `Cause`. It mirrors `periods.games_due`."""
    rating_list, day, rules = (
        edition.rating_date.rating_list,
        edition.rating_date.date,
        edition.rules(),
    )
    over, late = over_for(rating_list, day), ~in_time(rating_list, day)
    skipped = before_opening(rating_list)
    previous = edition_before(rating_list, day)
    of_period = over & ~skipped & (Q(day__gte=previous.rating_date.date) if previous else Q())
    void = ~Q(void_reason="", tournament__void_reason="")
    tests = [
        (void & of_period, Cause.VOID.name),
        (Q(played=False) & of_period, Cause.UNPLAYED.name),
        (void | Q(played=False), OF_NO_CONCERN),
        (Q(has_period(rating_list, rating_date=edition.rating_date)), DUE),
        (Q(has_period(rating_list, rating_date__date__lt=day)), Cause.CORRECTION.name),
        (skipped, Cause.BEFORE_OPENING.name),
        (~over & Q(day__gte=cutoff_of(rating_list, day)), Cause.LATER.name),
        (~over, Cause.UNFINISHED.name),
    ]
    if late:
        tests.append((late, Cause.DEADLINE.name))
    if late and rules.whole_event_days:
        settled = has_period(rating_list, rating_date__date__lte=day)
        late_games = Game.objects.valid().filter(late, ~skipped, ~settled, ~in_history(rating_list))
        waits = rated_whole(rules) & Q(tournament__in=late_games.values("tournament").distinct())
        tests.append((waits, Cause.PART_LATE.name))
    return Case(*(When(test, then=Value(name)) for test, name in tests), default=Value(DUE))
