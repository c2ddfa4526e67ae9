"""The list whose ratings stand in for those that a rapid or blitz list lacks."""

from datetime import date

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.base.models import Change
from ratings.lists.marks import mark_list
from ratings.lists.models import RatingList
from ratings.lists.publish.editions import locked_list
from ratings.lists.settings.categories import STANDARD
from ratings.words import Refusal, say


def check_standard_list(rating_list: RatingList, chosen: RatingList | None) -> None:
    if chosen and (
        chosen == rating_list or chosen.standard_list_id or _is_a_standard_list(rating_list)
    ):
        raise Refusal(say("A standard list cannot itself fall back on one."))


def set_standard_list(rating_list: RatingList, chosen: RatingList | None, by: User | None) -> None:
    with locked_list(rating_list):
        check_standard_list(rating_list, chosen)
        old = rating_list.standard_list
        if old != chosen:
            rating_list.standard_list = chosen
            rating_list.save(update_fields=["standard_list"])
            values = {"standard_list": (str(old or ""), str(chosen or ""))}
            change = record_change(by, rating_list, say("List set up."), values=values)
            mark_borrowing_dates(rating_list, change)


def mark_borrowing_dates(rating_list: RatingList, cause: Change | None = None) -> None:
    """Mark the list from the first rating date whose rules read a standard list."""
    mark_list(rating_list, min(_borrowing_from(rating_list), default=date.max), cause)


def drop_unused_standard_list(rating_list: RatingList, by: User | None) -> None:
    if not _borrowing_from(rating_list):
        set_standard_list(rating_list, None, by)


def _borrowing_from(rating_list: RatingList) -> list[date]:
    rules = rating_list.rules_by_first_day()
    return [day for day, each in rules.items() if each.uses_standard_ratings]


def take_usual_standard_list(rating_list: RatingList, day: date, by: User | None) -> None:
    """Set a missing standard list: the oldest with the same rule set, or else the oldest."""
    if (
        rating_list.standard_list_id
        or rating_list.category_id == STANDARD
        or _is_a_standard_list(rating_list)
    ):
        return
    own = rating_list.list_rules_on(day).rule_set
    offered = RatingList.objects.filter(category=STANDARD, standard_list=None)
    usual = min(offered, key=lambda each: each.list_rules_on(day).rule_set != own, default=None)
    set_standard_list(rating_list, usual, by)


def _is_a_standard_list(rating_list: RatingList) -> bool:
    return RatingList.objects.filter(standard_list=rating_list).exists()
