"""Works out which lists have rated a tournament's games, and which will."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime

from django.utils import timezone

from ratings.engine.sheets import Line
from ratings.lists.compute.entries import sheet_of
from ratings.lists.forecast import Arrival, ReportingLimit, arrivals_of, rating_dates
from ratings.lists.models import Entry, PastGame, RatedGame, RatingList
from ratings.lists.openings import first_day_rated
from ratings.lists.periods import games_before_opening, unrated_games
from ratings.players.merged_records import final_merges
from ratings.tournaments.models import Report, Tournament
from ratings.tournaments.models.game import GameQuerySet
from ratings.words import Message

SHEETS_AT_A_TIME = 20


@dataclass
class Counting:
    """What one list has done, and will do, with some games of a tournament."""

    rating_list: RatingList
    first_day: date
    rated_on: list[date] = field(default_factory=list)
    past_on: list[date] = field(default_factory=list)
    """The dates on which the earlier system rated some of the games."""
    due_on: list[date] = field(default_factory=list)
    """The lists that will rate some of the games, including `corrected_on`."""
    corrected_on: list[date] = field(default_factory=list)
    """The published lists whose next correction will rate some of the games."""
    before_opening: int = 0
    """The number of games from before `first_day`, which the list does not rate."""
    too_late: bool = False
    """Whether some of the games were reported too late ever to be rated."""
    late_receipts: set[datetime] = field(default_factory=set)
    """When those of them that have no period yet were received."""
    none_counted: bool = False
    """Whether the rules left out every game on the lists in `rated_on`."""
    reasons: list[Message] = field(default_factory=list)
    """Why they did, in the words of the sheets."""


def count_tournament(tournament: Tournament, rating_list: RatingList) -> Counting:
    """Count the tournament's accepted games, and the new games of its waiting reports."""
    counting = count_games(tournament, rating_list, tournament.games.all())
    if tournament.void_reason:
        return counting
    past = PastGame.objects.filter(game__tournament=tournament, past_list__rating_list=rating_list)
    counting.past_on = sorted(past.values_list("past_list__date", flat=True).distinct())
    for report in tournament.reports.filter(state=Report.State.WAITING):
        coming = count_open_report(report, rating_list)
        counting.due_on = sorted({*counting.due_on, *coming.due_on})
        counting.too_late |= coming.too_late
    return counting


def count_games(tournament: Tournament, rating_list: RatingList, games: GameQuerySet) -> Counting:
    """Count these accepted games of the tournament."""
    counting = Counting(rating_list, first_day_rated(rating_list))
    limit, ids = ReportingLimit(rating_list), games.values("pk")
    rated = RatedGame.objects.filter(game__in=ids, rating_list=rating_list)
    settled = rated.values_list("rating_date__date", "pending").distinct()
    rated_on, corrected_on, due_on = set(), set(), set()
    for day, pending in settled:
        if limit.is_too_late(tournament.end, day):
            counting.too_late = True
        elif pending != RatedGame.Pending.JOINING:
            rated_on.add(day)
        elif not tournament.void_reason:
            corrected_on.add(day)
    unrated = unrated_games(rating_list).filter(tournament=tournament)
    if own := arrivals_of(rating_list, unrated.filter(pk__in=ids)):
        # An event that is rated whole waits for all its games, so the others bear on these.
        every = arrivals_of(rating_list, unrated)
        dates = rating_dates(rating_list, tournament.start, tournament.end, every)
        late = {each for each in own if limit.is_too_late(tournament.end, dates[each])}
        due_on = {dates[each] for each in own - late}
        counting.too_late |= bool(late)
        counting.late_receipts = {each.received_at for each in late if each.received_at}
    if tournament.start < counting.first_day:
        too_old = games_before_opening(rating_list).filter(pk__in=ids, played=True)
        counting.before_opening = too_old.count_whole()
    counting.rated_on, counting.corrected_on = sorted(rated_on), sorted(corrected_on)
    counting.due_on = sorted(due_on | corrected_on)
    if rated_on:
        _check_sheets(tournament, counting)
    return counting


def count_open_report(report: Report, rating_list: RatingList) -> Counting:
    """Count the last new games of a report that is not accepted yet, without reviewing it."""
    counting = Counting(rating_list, first_day_rated(rating_list))
    if report.end is None or report.end < counting.first_day or not _may_add_games(report):
        return counting
    start, end = report.start or report.end, report.end
    if report.tournament and report.partial is not False:
        start, end = min(start, report.tournament.start), max(end, report.tournament.end)
    received = report.received_at or timezone.now()
    arrival = Arrival(min(report.end, timezone.localdate(received)), received)
    day = rating_dates(rating_list, start, end, [arrival])[arrival]
    counting.too_late = ReportingLimit(rating_list).is_too_late(end, day)
    counting.due_on = [] if counting.too_late else [day]
    return counting


def _may_add_games(report: Report) -> bool:
    """Return False for a sent report that only repeats or corrects games that are on record."""
    if report.game_ids is None or report.tournament is None:
        return True
    on_record = report.tournament.games.filter(dropped=False).values_list("pk", flat=True)
    return not set(filter(None, report.game_ids)) <= set(on_record)


def _check_sheets(tournament: Tournament, counting: Counting) -> None:
    """Set `none_counted` and `reasons`. Stops at the first counted game, usually on one sheet."""
    notes = []
    for line in _published_lines(tournament, counting):
        if line.counted:
            return
        notes.append(line.note)
    counting.none_counted = bool(notes)
    counting.reasons = list({note.template: note for note in notes if note}.values())


def _published_lines(tournament: Tournament, counting: Counting) -> Iterator[Line]:
    editions = counting.rating_list.dates.filter(date__in=counting.rated_on).values("current")
    entries = Entry.objects.filter(edition__in=editions).only("edition", "sheet")
    players = list(tournament.participants.exclude(player=None).values_list("player", flat=True))
    records = [*players, *final_merges(set(players))]
    for first in range(0, len(records), SHEETS_AT_A_TIME):
        some = records[first : first + SHEETS_AT_A_TIME]
        for entry in entries.filter(player__in=some).prefetch_related("edition"):
            yield from (line for line in sheet_of(entry).lines if line.tournament == tournament.pk)
