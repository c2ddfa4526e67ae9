"""A list's opening edition: ratings that come from elsewhere."""

from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np
from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from ratings.engine.columns import Ints, Period, Standings
from ratings.lists.compute.computing import compute
from ratings.lists.compute.game_rows import GameRows, PeriodGames
from ratings.lists.compute.history import Snapshot
from ratings.lists.compute.inputs import Inputs
from ratings.lists.compute.roster import Roster
from ratings.lists.deadlines import deadline_of
from ratings.lists.in_force import was_ever_rated
from ratings.lists.models import Edition, RatedGame, RatingList
from ratings.lists.openings import editions_from_opening, first_day_rated
from ratings.lists.publish.drafts import refuse_far_future
from ratings.lists.publish.editions import locked_list, publish_edition, store_draft
from ratings.lists.publish.publishing import correct_from
from ratings.words import Message, Refusal, say


def publish_opening(
    rating_list: RatingList,
    day: date,
    player_ids: Sequence[int] | Ints,
    imported: Standings,
    by: User | None = None,
    reason: str = "",
) -> Edition:
    """Publish the opening list, from which on games are rated.

    Importing it again, with a reason, corrects it for these players and keeps the others. A list
    on which nobody was ever rated can be opened on any day. Its later editions are corrected.
    """
    with locked_list(rating_list):
        refuse_far_future(rating_list, day)
        editions = editions_from_opening(rating_list)
        opened = editions[0] if editions and editions[0].is_opening else None
        first = opened if opened and opened.rating_date.date == day else None
        starts = not editions or (imported.rating.any() and not was_ever_rated(rating_list))
        if starts:
            _refuse_within_history(rating_list, day)
            reason = reason.strip() or gettext("The list was opened with its first ratings.")
        elif first is None:
            raise Refusal(_already_begun(rating_list, day, editions[0]))
        computed = compute(
            _inputs(rating_list, day, np.array(player_ids, np.int32), imported, first)
        )
        if first and computed.digest == first.digest:
            return first
        if first and not reason.strip():
            raise Refusal(
                say(
                    "The opening list of {day} is already published, and this one differs. "
                    "Give a reason to correct it.",
                    day=day,
                )
            )
        replaces = rating_list.dates.filter(date=day).exclude(current=None).exists()
        edition = publish_edition(
            store_draft(rating_list, computed, reason.strip() if replaces else ""), by
        )
        if starts:
            _start_rating_from(rating_list, day, opened)
            _begin_catching_up(rating_list, day)
        if editions:
            correct_from(rating_list, day, by, reason)
        return edition


def _refuse_within_history(rating_list: RatingList, day: date) -> None:
    past = rating_list.past_lists
    if last := (past.filter(date__gt=day) | past.with_entries().filter(date=day)).last():
        raise Refusal(
            say(
                "The history of {list} goes on until {last}, so it cannot open on {day}. "
                "Choose a later day, or remove those past lists.",
                list=rating_list,
                last=last.date,
                day=day,
            )
        )


def _already_begun(rating_list: RatingList, day: date, first: Edition) -> Message:
    names = {"list": rating_list, "first": first.rating_date.date, "day": day}
    if not was_ever_rated(rating_list):
        return say(
            "{list} already began on {first}. Only a file with ratings can open it on {day}.",
            **names,
        )
    return say(
        "{list} already began on {first}, so it cannot open on {day}. "
        "Set ratings with adjustments, or open a new list.",
        **names,
    )


def _start_rating_from(rating_list: RatingList, day: date, opened_before: Edition | None) -> None:
    """Drop earlier games' rating dates and choices: the opening ratings include those games."""
    if opened_before and rating_list.games_from == opened_before.rating_date.date:
        rating_list.games_from = None
        rating_list.save(update_fields=["games_from"])
    rating_list.dates.filter(current=None, date__lt=day).delete()
    # Whatever held the next list back was judged without these ratings.
    rating_list.dates.filter(current=None).update(held_because=[])
    rating_list.missed_games.all().delete()
    assigned = RatedGame.objects.filter(rating_list=rating_list)
    assigned.filter(
        Q(rating_date__date__lte=day) | Q(game__day__lt=first_day_rated(rating_list))
    ).delete()


def _begin_catching_up(rating_list: RatingList, day: date) -> None:
    """Leave the dates whose deadline has passed to an officer, who has yet to load their games."""
    rating_list.opened_at, calendar = timezone.now(), rating_list.calendar
    last = day if rating_list.is_continuous else calendar.after(timezone.localdate())
    for each in calendar.between(day, last):
        if rating_list.catches_up(each, deadline_of(rating_list, each)):
            rating_list.automatic_from = max(rating_list.automatic_from, each + timedelta(days=1))
    rating_list.save(update_fields=["opened_at", "automatic_from"])


def _inputs(
    rating_list: RatingList, day: date, players: Ints, imported: Standings, first: Edition | None
) -> Inputs:
    if first:
        earlier = Inputs.from_bytes(bytes(first.record.inputs))
        players = np.concatenate([players, earlier.players])
        columns = zip(imported.columns().values(), earlier.before.columns().values(), strict=True)
        imported = Standings(*map(np.concatenate, columns))
    players, rows = np.unique(players, return_index=True)
    rules = rating_list.rules_on(day)
    roster = Roster.on(rating_list, day, players)
    before = roster.standings_in(Snapshot(day, rules, players, imported.take(rows)))
    games, ids = PeriodGames(GameRows.build(0), {}).for_engine(roster)
    previous_date = rating_list.calendar.before(day)
    period = Period(day, previous_date, games, roster.facts(rules, previous_date, opens=True))
    return Inputs(rules, roster.players, roster.clubs, before, period, ids, is_opening=True)
