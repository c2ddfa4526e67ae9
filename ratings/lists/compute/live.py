"""Unofficial ratings, computed for only the players on whom they depend."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ratings.base.bulk import BATCH
from ratings.engine.sheets import Sheet, unpack_sheet
from ratings.formats.event import Event
from ratings.lists.compute.computing import compute, rate
from ratings.lists.compute.game_rows import PeriodGames
from ratings.lists.compute.gathering import gather, gather_due
from ratings.lists.compute.history import History
from ratings.lists.compute.inputs import Inputs
from ratings.lists.dates import counts_for, next_date
from ratings.lists.models import RatingList
from ratings.lists.periods import games_due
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
    return LiveRating(day, old or None, new or None, sheet)


def estimate_changes(
    rating_list: RatingList, event: Event, player_ids: Sequence[int | None]
) -> dict[int, tuple[int | None, int | None]]:
    """Return each known entrant's rating now, and after this event alone."""
    day = counts_for(rating_list, event.end, None) if event.end else next_date(rating_list)
    games = PeriodGames.of_event(event, player_ids, day - timedelta(days=1))
    inputs = gather(_history(rating_list, {pk for pk in player_ids if pk}), day, games)
    old, new = inputs.before.rating.tolist(), rate(inputs).after.rating.tolist()
    rows = {pk: row for row, pk in enumerate(inputs.players.tolist())}
    return {
        entrant: (old[rows[pk]] or None, new[rows[pk]] or None)
        for entrant, pk in enumerate(player_ids)
        if pk in rows
    }


def _inputs_around(rating_list: RatingList, day: date, player: int) -> Inputs:
    """Gather the player's games, adding opponents until nobody else's games can affect them."""
    circle = {player}
    while len(circle) <= MOST_NAMED:
        games = PeriodGames.fetch(games_due(rating_list, day, circle))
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
