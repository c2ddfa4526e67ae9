"""Storing an edition as a draft, and making it public for good."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from ratings.base.bulk import insert_rows
from ratings.base.changes import record_change
from ratings.base.locks import lock_records_shared
from ratings.engine.columns import Ints
from ratings.engine.options import options_of
from ratings.lists.compute.computing import Computed
from ratings.lists.compute.fetching import fetch_ints
from ratings.lists.dates import rating_date_on
from ratings.lists.holds.moving_on import close_period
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
    """Store the date's next edition. A further one without a reason updates a continuous list."""
    inputs = computed.inputs
    discard_drafts(rating_list)
    rating_date = rating_date_on(rating_list, inputs.period.date)
    number, totals = rating_date.editions.count() + 1, computed.totals()
    is_update = inputs.period.continuous and number > 1 and not reason
    edition = rating_date.editions.create(
        number=number,
        is_update=is_update,
        is_opening=inputs.is_opening,
        rule_set=inputs.rules.name,
        options=options_of(inputs.rules),
        legend=computed.legend,
        totals=totals,
        digest=computed.digest,
        reason=_update_reason(totals["games"]) if is_update else reason,
    )
    EditionRecord.objects.create(
        edition=edition, inputs=inputs.to_bytes(), touched=computed.touched
    )
    computed.entries.write(edition)
    return edition


def _update_reason(games: int) -> str:
    reason = say("Brought up to date on the same day. Games: {count}.", count=games)
    with translation.override(settings.LANGUAGE_CODE):
        return reason.text(translation.gettext)


def discard_drafts(rating_list: RatingList) -> None:
    # Asked of all lists, so that the index of drafts is used, and not that of the list's dates.
    drafts = Edition.objects.filter(published_at=None).values_list("pk", "rating_date__rating_list")
    Edition.objects.filter(pk__in=[pk for pk, owner in drafts if owner == rating_list.pk]).delete()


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
    """Publish a rating date's first edition or an update of it, and assign its new games to it."""
    rating_date = edition.rating_date
    close_period(rating_date, by)
    assign_period(rating_date, unassigned_games(rating_date, computed))
    if edition.number > 1:
        settle_games(rating_date.rated_games.filter(pending__gt=0))
        # Withdrawn on its own day, a game is free to count on the day that it is sent again.
        rating_date.rated_games.filter(game__dropped=True).delete()
    if computed.inputs.period.continuous and not rating_date.is_continuous:
        rating_date.deadline = None
        rating_date.save(update_fields=["deadline"])
    return publish_edition(edition, by)


def unassigned_games(rating_date: RatingDate, computed: Computed) -> Ints:
    (assigned,) = fetch_ints(rating_date.rated_games.all(), "game_id")
    games = computed.inputs.ids.game
    return games[~np.isin(games, assigned)]


def settle_games(pending: QuerySet[RatedGame]) -> None:
    """Record that these games have joined or left their rating date."""
    pending.filter(pending=RatedGame.Pending.LEAVING).delete()
    pending.update(pending=RatedGame.Pending.NOTHING)


def assign_period(
    rating_date: RatingDate, games: Ints, pending: RatedGame.Pending = RatedGame.Pending.NOTHING
) -> None:
    shared = (rating_date.rating_list_id, rating_date.pk, pending.value)
    rows = ((game, *shared) for game in np.sort(games).tolist())
    insert_rows(RatedGame, ["game", "rating_list", "rating_date", "pending"], rows)


def announcement(edition: Edition) -> Message:
    return say(
        "Published {list} of {day}, edition {number}. Members: {members}. Games: {games}.",
        list=edition.rating_date.rating_list,
        day=edition.rating_date.date,
        number=edition.number,
        members=edition.totals["members"],
        games=edition.totals["games"],
    )
