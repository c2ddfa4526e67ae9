"""Everyone's unofficial next rating, stored so that it is computed once for all readers."""

import logging
from typing import NamedTuple

import numpy as np
from django.db import transaction
from django.utils import timezone

from ratings.base.bulk import batches, insert_rows
from ratings.base.locks import consistent_read, try_lock
from ratings.lists.compute.computing import compute
from ratings.lists.compute.entries import Entries, stored_values
from ratings.lists.compute.gathering import gather_due
from ratings.lists.compute.history import History
from ratings.lists.dates import next_date
from ratings.lists.marks import lists_changed
from ratings.lists.models import LiveEntry, LiveMark, LiveRanking, RatingList
from ratings.lists.periods import games_due
from ratings.players.models import Player

logger = logging.getLogger(__name__)

FEW_PLAYERS, FEW_GAMES = 2_000, 10_000
"""Up to these, a reader who finds the ranking out of date waits while it is computed."""
COLUMNS = (
    *("player", "club", "position", "rank", "rating", "change"),
    *("games", "period_games", "rating_class", "status", "deviation"),
)


class StoredRanking(NamedTuple):
    ranking: LiveRanking | None
    """None if there is none for the next rating date yet."""
    is_current: bool


def stored_ranking(rating_list: RatingList) -> StoredRanking:
    """Return the ranking that is stored. Read its entries within the same `consistent_read`."""
    ranking = LiveRanking.objects.filter(pk=rating_list.pk, date=next_date(rating_list)).first()
    return StoredRanking(ranking, ranking is not None and not rating_list.live_marks.exists())


def ask_for_ranking(rating_list: RatingList) -> None:
    """Have an outdated ranking computed: at once for a small list, or else in the background."""
    if stored_ranking(rating_list).is_current:
        return
    if _is_small(rating_list):
        refresh_ranking(rating_list)
    else:
        lists_changed.send_robust(RatingList)


def refresh_rankings() -> None:
    """Compute every live ranking that is out of date. One that fails does not stop the others."""
    for rating_list in RatingList.objects.all():
        try:
            refresh_ranking(rating_list)
        except Exception:
            logger.exception("The live ranking of %s failed", rating_list.slug)


def refresh_ranking(rating_list: RatingList) -> None:
    """Compute the ranking, unless it is current or another process is at it.

    It reads a snapshot, so no writer waits. A change that commits meanwhile keeps its mark.
    """
    with try_lock(f"live-{rating_list.pk}") as taken:
        if not taken:
            return
        with consistent_read():
            rating_list.refresh_from_db()
            if stored_ranking(rating_list).is_current:
                return
            now, day = timezone.now(), next_date(rating_list)
            marks = list(rating_list.live_marks.values_list("pk", flat=True))
            inputs = gather_due(History(rating_list), day)
        computed = compute(inputs)
        ranking = LiveRanking(
            rating_list=rating_list, date=day, computed_at=now, totals=computed.totals()
        )
        with transaction.atomic():
            LiveEntry.objects.filter(ranking=ranking).delete()
            ranking.save()
            _write(ranking, computed.entries)
            for ids in batches(marks):
                LiveMark.objects.filter(pk__in=ids).delete()


def _write(ranking: LiveRanking, entries: Entries) -> None:
    """Store the members' rows, in list order."""
    columns, position = entries.columns(), entries.places.position
    listed = np.flatnonzero(position)
    listed = listed[np.argsort(position[listed])]
    values = [stored_values(name, columns[name][listed]) for name in COLUMNS]
    rows = zip([ranking.pk] * len(listed), *values, strict=True)
    insert_rows(LiveEntry, ["ranking", *COLUMNS], rows)


def _is_small(rating_list: RatingList) -> bool:
    if Player.objects.order_by()[FEW_PLAYERS:].exists():
        return False
    return not games_due(rating_list, next_date(rating_list))[FEW_GAMES:].exists()
