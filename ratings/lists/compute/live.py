"""Unofficial ratings, computed for only the players on whom they depend."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ratings.base.bulk import BATCH
from ratings.engine.sheets import Sheet, unpack_sheet
from ratings.formats.event import Event
from ratings.lists.compute.computing import compute, rate
from ratings.lists.compute.fetching import OrZero, column_for, fetch_ints
from ratings.lists.compute.game_rows import PeriodGames
from ratings.lists.compute.gathering import gather, gather_due
from ratings.lists.compute.history import History
from ratings.lists.compute.inputs import Inputs
from ratings.lists.dates import cutoff_of, next_date
from ratings.lists.deadlines import counts_for
from ratings.lists.models import Edition, RatingList
from ratings.lists.periods import games_due, games_rated
from ratings.players.merged_records import final_merges
from ratings.players.models import Player

MOST_NAMED = BATCH // 4
"""With more players than this, reading everyone is as quick as filtering by id."""


@dataclass(frozen=True)
class LiveRating:
    date: date
    old: int | None
    new: int | None
    sheet: Sheet
    deviation: int | None


def live_rating(rating_list: RatingList, player: Player) -> LiveRating | None:
    """Return what the next list would give the player now, or None if nothing would change."""
    day = next_date(rating_list)
    inputs = _inputs_around(rating_list, day, player.pk)
    if player.pk not in inputs.players:
        return None
    row = inputs.players.tolist().index(player.pk)
    computed = compute(inputs)
    old, new = int(inputs.before.rating[row]), int(computed.entries.standings.rating[row])
    sheet = unpack_sheet(computed.legend, computed.entries.sheets[row])
    if not sheet.lines and old == new:
        return None
    if today := _todays_edition(rating_list, day):
        games = int(computed.entries.places.period_games[row])
        if today.entries.filter(player=player, rating=new or None, period_games=games).exists():
            return None
    deviation = int(computed.entries.standings.deviation[row])
    return LiveRating(day, old or None, new or None, sheet, deviation or None)


def estimate_changes(
    rating_list: RatingList, event: Event, player_ids: Sequence[int | None]
) -> dict[int, tuple[int | None, int | None]]:
    """Return each known entrant's rating now, and after this event alone."""
    day = counts_for(rating_list, event.end, None) if event.end else next_date(rating_list)
    games = PeriodGames.of_event(event, player_ids, cutoff_of(rating_list, day) - timedelta(days=1))
    players = {pk for pk in player_ids if pk}
    if today := _todays_edition(rating_list, day):
        # The day's games are rated together, so this event is added to those that are out.
        games = games.along_with(PeriodGames.fetch(games_rated(today.rating_date)))
    inputs = gather(_history(rating_list, players | games.rows.players()), day, games)
    old, new = inputs.before.rating.tolist(), rate(inputs).after.rating.tolist()
    if today:
        rated = fetch_ints(today.entries.all(), "player_id", OrZero("rating"))
        old = column_for(inputs.players, *rated).tolist()
    rows = {pk: row for row, pk in enumerate(inputs.players.tolist())}
    return {
        entrant: (old[rows[pk]] or None, new[rows[pk]] or None)
        for entrant, pk in enumerate(player_ids)
        if pk in rows
    }


def _todays_edition(rating_list: RatingList, day: date) -> Edition | None:
    """Return the edition that a continuous list has already published for its next date."""
    if not rating_list.is_continuous:
        return None
    return Edition.objects.of(rating_list).current().filter(rating_date__date=day).first()


def _inputs_around(rating_list: RatingList, day: date, player: int) -> Inputs:
    """Gather the player's games, adding opponents until nobody else's games can affect them."""
    circle, whole_fields = {player}, rating_list.rules_on(day).needs_whole_field
    while len(circle) <= MOST_NAMED:
        due = games_due(rating_list, day, circle)
        if whole_fields:
            due = games_due(rating_list, day).filter(tournament__in=due.values("tournament"))
        games = PeriodGames.fetch(due)
        inputs = gather(_history(rating_list, circle | games.rows.players()), day, games)
        passing_on = inputs.rules.passes_on(inputs.before)
        adjusted = [each.player for each in inputs.period.adjustments if each.before_games]
        wider = circle.union(inputs.players[passing_on].tolist(), inputs.players[adjusted].tolist())
        if wider == circle:
            return inputs
        circle = wider
    return gather_due(History(rating_list), day)


def _history(rating_list: RatingList, players: Collection[int]) -> History:
    if len(players) > MOST_NAMED:
        return History(rating_list)
    return History(rating_list, {*players, *final_merges(players)})
