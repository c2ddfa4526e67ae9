"""Tells readers that a list is late because it is being checked."""

from datetime import date
from typing import Any

from django import template
from django.db.models import QuerySet
from django.utils import timezone

from ratings.base.bulk import fetch_fixed
from ratings.lists.models import Hold, RatingList

register = template.Library()


@register.filter
def held_date(rating_list: RatingList, coming: date | None = None) -> date | None:
    """Return the date that is held, if any. It takes no query while `coming` is still ahead."""
    today = timezone.localdate()
    if coming and coming > today:
        return None
    return next((day for (day,) in fetch_fixed(_held_dates, rating_list.pk) if day <= today), None)


def _held_dates(list_id: int) -> QuerySet[Hold, Any]:
    return Hold.objects.filter(rating_list=list_id).order_by("date").values_list("date")


@register.filter
def held_after(rating_list: RatingList, official: date) -> date | None:
    coming = None if rating_list.is_continuous else rating_list.calendar.after(official)
    return held_date(rating_list, coming)
