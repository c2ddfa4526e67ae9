"""Where today's data gives another list than the published one, and putting that right."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
from django.contrib.auth.models import User

from ratings.base.bulk import batches
from ratings.base.changes import record_change
from ratings.lists.computing import Computed, compute
from ratings.lists.differences import Difference, compare
from ratings.lists.editions import changing, release, settle_period, store_draft
from ratings.lists.entries import Entries
from ratings.lists.fetching import Ordinal, fetch_ints
from ratings.lists.game_rows import PeriodGames
from ratings.lists.gathering import gather
from ratings.lists.history import History
from ratings.lists.models import Edition, RatedGame, RatingList
from ratings.lists.periods import day_field, games_rated
from ratings.tournaments.models.game import GameQuerySet
from ratings.words import Refusal, say


@dataclass(frozen=True)
class PendingCorrection:
    edition: Edition
    digest: str
    """Of the edition that would take its place."""
    differences: list[Difference]


def recomputed(
    rating_list: RatingList, since: date = date.min
) -> Iterator[tuple[Edition, Computed]]:
    """Each current edition that would now come out otherwise, with what it would be.

    An opening list is an input itself, and changes only by being imported again.
    """
    history = History(rating_list)
    for edition in history.editions():
        day = edition.rating_date.date
        if day >= since and not edition.is_opening:
            games = PeriodGames.fetch(games_rated(edition.rating_date))
            computed = compute(gather(history, day, games))
            history.remember(computed.snapshot())
            if computed.digest != edition.digest:
                yield edition, computed


def pending_corrections(rating_list: RatingList) -> list[PendingCorrection]:
    return [
        PendingCorrection(
            edition, computed.digest, compare(Entries.read(edition, sheets=False), computed.entries)
        )
        for edition, computed in recomputed(rating_list)
    ]


def publish_corrections(
    rating_list: RatingList,
    reason: str,
    by: User | None,
    since: date = date.min,
    seen: list[str] | None = None,
) -> list[Edition]:
    """New editions for just the dates that change, all or none.

    `seen` holds the digests of the pending corrections that the officer was shown.
    """
    if not reason.strip():
        raise Refusal(say("A correction needs a reason, which everyone can read."))
    with changing(rating_list):
        editions = [
            release(store_draft(rating_list, computed, reason.strip()), by)
            for _, computed in recomputed(rating_list, since)
        ]
        if editions and seen is not None and seen != [edition.digest for edition in editions]:
            raise Refusal(say("The records have changed since you looked. Check them again."))
        return editions


def rate_in_own_period(rating_list: RatingList, games: GameQuerySet, by: User | None) -> int:
    """Move late games to the published period in which they were played: a pending correction.

    Those from before the opening list go to the first period. Returns how many have a place.
    """
    with changing(rating_list):
        editions = Edition.objects.of(rating_list).current().filter(is_opening=False)
        dates = [edition.rating_date for edition in editions]
        if not dates:
            return 0
        played = Ordinal(day_field(rating_list, dates[-1].date))
        keys, days = fetch_ints(
            games.filter(tournament__category=rating_list.category), "id", played
        )
        periods = np.searchsorted([each.date.toordinal() for each in dates], days, side="right")
        for period, rating_date in enumerate(dates):
            moved = keys[periods == period]
            for batch in batches(moved.tolist()):
                RatedGame.objects.filter(rating_list=rating_list, game__in=batch).delete()
            if len(moved):
                settle_period(rating_date, moved)
                what = say("Late games put in their own period: {count}.", count=len(moved))
                record_change(by, rating_date, what, games=moved.tolist())
        return int((periods < len(dates)).sum())
