"""Storing an edition as a draft, and making it public for good."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from ratings.base.bulk import insert_rows
from ratings.base.changes import record_change
from ratings.base.locks import lock_records_shared
from ratings.engine.columns import Ints
from ratings.engine.options import options_of
from ratings.lists.compute.computing import Computed
from ratings.lists.dates import rating_date_on
from ratings.lists.models import Edition, EditionRecord, RatedGame, RatingDate, RatingList
from ratings.lists.settings.categories import scoring_follows
from ratings.words import Message, say


@contextmanager
def locked_list(rating_list: RatingList) -> Iterator[None]:
    """Open a transaction that locks the list, and keeps games and members from changing."""
    with transaction.atomic():
        lock_records_shared()
        rating_list.refresh_from_db(from_queryset=RatingList.objects.select_for_update(no_key=True))
        yield


def store_draft(rating_list: RatingList, computed: Computed, reason: str = "") -> Edition:
    inputs = computed.inputs
    discard_drafts(rating_list)
    rating_date = rating_date_on(rating_list, inputs.period.date)
    edition = rating_date.editions.create(
        number=rating_date.editions.count() + 1,
        is_opening=inputs.is_opening,
        rule_set=inputs.rules.name,
        options=options_of(inputs.rules),
        legend=computed.legend,
        totals=computed.totals(),
        digest=computed.digest,
        reason=reason,
    )
    EditionRecord.objects.create(
        edition=edition, inputs=inputs.to_bytes(), touched=computed.touched
    )
    computed.entries.write(edition)
    return edition


def discard_drafts(rating_list: RatingList) -> None:
    Edition.objects.of(rating_list).filter(published_at=None).delete()


def publish_edition(edition: Edition, by: User | None) -> Edition:
    edition.published_at = timezone.now()
    edition.save(update_fields=["published_at"])
    rating_date = edition.rating_date
    rating_date.current, rating_date.held_because = edition, []
    with scoring_follows(rating_date.rating_list):
        rating_date.save(update_fields=["current", "held_because"])
    record_change(by, edition, announcement(edition), reason=edition.reason)
    return edition


def publish_period(edition: Edition, computed: Computed, by: User | None) -> Edition:
    """Publish a rating date for the first time, and assign its games to it."""
    assign_period(edition.rating_date, computed.inputs.ids.game)
    return publish_edition(edition, by)


def assign_period(
    rating_date: RatingDate, games: Ints, pending: RatedGame.Pending = RatedGame.Pending.NOTHING
) -> None:
    shared = (rating_date.rating_list_id, rating_date.pk, pending.value)
    rows = ((game, *shared) for game in np.sort(games).tolist())
    insert_rows(RatedGame, ["game", "rating_list", "rating_date", "pending"], rows)


def announcement(edition: Edition) -> Message:
    return say(
        "Published {list} of {day}, edition {number}. Members: {members}. Games: {games}.",
        list=edition.rating_date.rating_list.name,
        day=edition.rating_date.date,
        number=edition.number,
        members=edition.totals["members"],
        games=edition.totals["games"],
    )
