"""Unofficial figures, from the same engine, computed for only the players that they rest on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ratings.base.bulk import BATCH
from ratings.engine.sheets import Sheet, unpack_sheet
from ratings.formats.event import Event
from ratings.lists.compute.computing import compute, rate
from ratings.lists.compute.game_rows import PeriodGames
from ratings.lists.compute.gathering import gather
from ratings.lists.compute.history import History
from ratings.lists.compute.inputs import Inputs
from ratings.lists.dates import counts_for, next_date
from ratings.lists.models import RatingList
from ratings.lists.periods import games_due
from ratings.players.merged_records import final_merges
from ratings.players.models import Player

MOST_NAMED = BATCH // 4
"""Past this many players, reading everyone is as quick as naming them."""


@dataclass(frozen=True)
class LiveRating:
    date: date
    old: int | None
    new: int | None
    sheet: Sheet


def live_rating(rating_list: RatingList, player: Player) -> LiveRating | None:
    """What the next list would give now. None if it has nothing to say of the player."""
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
    rating_list: RatingList, event: Event, player_keys: Sequence[int | None]
) -> dict[int, tuple[int | None, int | None]]:
    """For each entrant with a standing, the rating now and after this event alone."""
    day = counts_for(rating_list, event.end, None) if event.end else next_date(rating_list)
    games = PeriodGames.of_event(event, player_keys, day - timedelta(days=1))
    inputs = gather(_history(rating_list, {key for key in player_keys if key}), day, games)
    old, new = inputs.before.rating.tolist(), rate(inputs).after.rating.tolist()
    rows = {key: row for row, key in enumerate(inputs.players.tolist())}
    return {
        entrant: (old[rows[key]] or None, new[rows[key]] or None)
        for entrant, key in enumerate(player_keys)
        if key in rows
    }


def _inputs_around(rating_list: RatingList, day: date, player: int) -> Inputs:
    """The player's games, and those of every opponent whose own games can bear on them."""
    circle = {player}
    while len(circle) <= MOST_NAMED:
        games = PeriodGames.fetch(games_due(rating_list, day, circle))
        inputs = gather(_history(rating_list, circle | games.rows.players()), day, games)
        passing_on = inputs.rules.passes_on(inputs.before)
        adjusted = [each.player for each in inputs.period.adjustments if each.before_games]
        wider = (
            circle
            | set(inputs.players[passing_on].tolist())
            | set(inputs.players[adjusted].tolist())
        )
        if wider == circle:
            return inputs
        circle = wider
    return gather(History(rating_list), day, PeriodGames.fetch(games_due(rating_list, day)))


def _history(rating_list: RatingList, players: Collection[int]) -> History:
    if len(players) > MOST_NAMED:
        return History(rating_list)
    return History(rating_list, {*players, *final_merges(players)})
