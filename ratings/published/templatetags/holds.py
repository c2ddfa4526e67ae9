"""Tells readers that a list is late because it is being checked."""

from datetime import date

from django import template
from django.utils import timezone

from ratings.lists.models import Hold, RatingList

register = template.Library()


@register.filter
def held_date(rating_list: RatingList, coming: date | None = None) -> date | None:
    """Return the date that is held, if any. It takes no query while `coming` is still ahead."""
    today = timezone.localdate()
    if coming and coming > today:
        return None
    holds = Hold.objects.filter(rating_list=rating_list, date__lte=today)
    return holds.values_list("date", flat=True).first()


@register.filter
def held_after(rating_list: RatingList, official: date) -> date | None:
    coming = None if rating_list.is_continuous else rating_list.calendar.after(official)
    return held_date(rating_list, coming)
