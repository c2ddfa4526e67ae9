"""Find and publish corrections: editions that today's records would compute differently."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.contrib.auth.models import User
from django.db.models import QuerySet

from ratings.base.locks import consistent_read
from ratings.lists.compute.computing import Computed, compute
from ratings.lists.compute.differences import EntryDifference, compare
from ratings.lists.compute.entries import Entries
from ratings.lists.compute.game_rows import PeriodGames
from ratings.lists.compute.gathering import gather
from ratings.lists.compute.history import History
from ratings.lists.holds.rated_mail import mail_rated, rated_news
from ratings.lists.marks import marks_on_published
from ratings.lists.models import Edition, RatedGame, RatingList
from ratings.lists.periods import games_rated
from ratings.lists.publish.editions import locked_list, publish_edition, settle_games, store_draft
from ratings.words import Refusal, say


@dataclass(frozen=True)
class PendingCorrection:
    edition: Edition
    digest: str
    """The digest of the edition that would replace it."""
    differences: list[EntryDifference]


def recomputed(
    rating_list: RatingList, since: date = date.min
) -> Iterator[tuple[Edition, Computed]]:
    """Recompute the current editions, and yield each that differs with its new result.

    An opening list is an input itself, and changes only by being imported again.
    """
    history = History(rating_list)
    for position, edition in enumerate(history.editions()):
        day = edition.rating_date.date
        if day >= since and (position > 0 or not edition.is_opening or _lacks_games(edition)):
            games = PeriodGames.fetch(games_rated(edition.rating_date))
            computed = compute(gather(history, day, games))
            history.remember(computed.snapshot())
            if computed.digest != edition.digest:
                yield edition, computed


def _lacks_games(opening: Edition) -> bool:
    """Tell whether an opening was imported again, after its own day's games had been rated."""
    rating_date = opening.rating_date
    return rating_date.current_id == opening.pk and rating_date.rated_games.exists()


def pending_corrections(rating_list: RatingList) -> list[PendingCorrection]:
    with consistent_read():
        return [
            PendingCorrection(
                edition,
                computed.digest,
                compare(Entries.read(edition, sheets=False), computed.entries),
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
    """Publish a new edition of each date that changed, in one transaction.

    `seen` holds the digests of the pending corrections that the officer was shown.
    """
    if not reason.strip():
        raise Refusal(say("A correction needs a reason, which everyone can read."))
    with locked_list(rating_list):
        marks_on_published().filter(rating_list=rating_list, date__gte=since).delete()
        editions = [
            publish_edition(store_draft(rating_list, computed, reason.strip()), by)
            for _, computed in recomputed(rating_list, since)
        ]
        if editions and seen is not None and seen != [edition.digest for edition in editions]:
            raise Refusal(say("The records have changed since you looked. Check them again."))
        # A date that is still untold names its late games with the rest.
        dates = [each.rating_date for each in editions if not each.rating_date.organisers_untold]
        mail_rated(rated_news(dates, RatedGame.Pending.JOINING))
        settle_games(pending_games(rating_list).filter(rating_date__date__gte=since))
        return editions


def pending_games(rating_list: RatingList) -> QuerySet[RatedGame]:
    """Return the rows of the games that join or leave a published list with its next correction."""
    return RatedGame.objects.filter(rating_list=rating_list, pending__gt=0)
