"""The next list, computed for staff to look at before it is published."""

from datetime import date

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.lists.computing import Computed, compute
from ratings.lists.dates import next_date
from ratings.lists.editions import changing, release_period, store_draft
from ratings.lists.game_rows import PeriodGames
from ratings.lists.gathering import gather
from ratings.lists.history import History
from ratings.lists.marks import marks_on_draft
from ratings.lists.models import Edition, RatingList
from ratings.lists.periods import games_due
from ratings.lists.rule_change import renew_conversions
from ratings.words import Refusal, say


def prepare_next(rating_list: RatingList, day: date) -> Computed:
    """Call it within `changing`: a conversion first catches up with any merge or correction."""
    renew_conversions(rating_list, None, since=day)
    marks_on_draft(rating_list).delete()
    games = PeriodGames.fetch(games_due(rating_list, day))
    return compute(gather(History(rating_list), day, games))


def compute_draft(rating_list: RatingList) -> Edition:
    with changing(rating_list):
        return store_draft(rating_list, prepare_next(rating_list, next_date(rating_list)))


def approve_draft(draft: Edition, by: User | None) -> Edition:
    """Publish exactly what the officer saw, and only once however often it is asked."""
    rating_list, day = draft.rating_date.rating_list, draft.rating_date.date
    with changing(rating_list):
        same = Edition.objects.filter(rating_date=draft.rating_date, digest=draft.digest).first()
        if same and same.published_at:
            return same
        refuse_far_future(rating_list, day)
        computed = prepare_next(rating_list, day)
        if same is None or day != next_date(rating_list) or computed.digest != draft.digest:
            raise Refusal(
                say("The records have changed since this draft. Compute it again, and check it.")
            )
        if same.rules() != computed.inputs.rules:
            same = store_draft(rating_list, computed)
        return release_period(same, computed, by)


def refuse_far_future(rating_list: RatingList, day: date) -> None:
    """Publishing cannot be undone, so a mistyped year must not close the periods until then."""
    coming = rating_list.calendar.after(timezone.localdate())
    if day > coming:
        raise Refusal(
            say(
                "{day} is too far ahead. Only the list of {coming} can be published early.",
                day=day,
                coming=coming,
            )
        )
