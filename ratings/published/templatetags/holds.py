"""Tells readers that a list is late because it is being checked."""

from datetime import date

from django import template
from django.utils import timezone

from ratings.lists.models import Hold, RatingList

register = template.Library()


@register.filter
def held_date(rating_list: RatingList) -> date | None:
    holds = Hold.objects.filter(rating_list=rating_list, date__lte=timezone.localdate())
    return holds.values_list("date", flat=True).first()
