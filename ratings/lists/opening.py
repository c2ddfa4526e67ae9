"""A list's opening edition: ratings that come from elsewhere."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from django.contrib.auth.models import User

from ratings.engine.columns import Ints, Period, Standings
from ratings.lists.computing import compute
from ratings.lists.drafts import refuse_far_future
from ratings.lists.editions import changing, release, store_draft
from ratings.lists.game_rows import GameRows, PeriodGames
from ratings.lists.history import Snapshot
from ratings.lists.inputs import Inputs
from ratings.lists.models import Edition, RatingList
from ratings.lists.publishing import correct_from
from ratings.lists.roster import Roster
from ratings.words import Refusal, say


def publish_opening(
    rating_list: RatingList,
    day: date,
    player_keys: Sequence[int] | Ints,
    imported: Standings,
    by: User | None = None,
    reason: str = "",
) -> Edition:
    """Importing it again, with a reason, corrects it for these players and keeps the others."""
    with changing(rating_list):
        first = Edition.objects.of(rating_list).current().first()
        _refuse_another_start(rating_list, day, first)
        computed = compute(
            _inputs(rating_list, day, np.array(player_keys, np.int32), imported, first)
        )
        if first is None:
            _skip_games_rated_elsewhere(rating_list, day)
            return release(store_draft(rating_list, computed), by)
        if computed.digest == first.digest:
            return first
        if not reason.strip():
            raise Refusal(
                say(
                    "The opening list of {day} is already published, and this one differs. "
                    "Give a reason to correct it.",
                    day=day,
                )
            )
        edition = release(store_draft(rating_list, computed, reason.strip()), by)
        correct_from(rating_list, day, by, reason)
        return edition


def _refuse_another_start(rating_list: RatingList, day: date, first: Edition | None) -> None:
    refuse_far_future(rating_list, day)
    if first and not (first.is_opening and first.rating_date.date == day):
        raise Refusal(
            say(
                "{list} already began on {first}, so it cannot open on {day}. "
                "Set ratings with adjustments, or open a new list.",
                list=rating_list.name,
                first=first.rating_date.date,
                day=day,
            )
        )


def _inputs(
    rating_list: RatingList, day: date, players: Ints, imported: Standings, first: Edition | None
) -> Inputs:
    if first:
        earlier = Inputs.from_bytes(bytes(first.record.inputs))
        players = np.concatenate([players, earlier.players])
        imported = Standings(
            *map(
                np.concatenate,
                zip(imported.columns().values(), earlier.before.columns().values(), strict=True),
            )
        )
    players, rows = np.unique(players, return_index=True)
    rules = rating_list.rules_on(day)
    roster = Roster.on(rating_list, day, players)
    before = roster.standings_in(Snapshot(day, rules, players, imported.take(rows)))
    games, keys = PeriodGames(GameRows.build(0), {}).for_engine(roster)
    previous_date = rating_list.calendar.before(day)
    period = Period(day, previous_date, games, roster.facts(rules, previous_date))
    return Inputs(rules, roster.players, roster.clubs, before, period, keys, is_opening=True)


def _skip_games_rated_elsewhere(rating_list: RatingList, day: date) -> None:
    """Beside an older list of the category, earlier games are history, not late reports."""
    older = Edition.objects.current().filter(
        rating_date__rating_list__category=rating_list.category, rating_date__date__lt=day
    )
    if rating_list.games_from is None and older.exists():
        rating_list.games_from = day
        rating_list.save(update_fields=["games_from"])
