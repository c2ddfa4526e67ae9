"""Choices that several of the lists' forms offer."""

from datetime import date

from django.utils import timezone
from django.utils.translation import gettext

from ratings.engine.registry import make_rules, rule_set_names
from ratings.lists.adjusting import published_periods
from ratings.lists.dates import next_date
from ratings.lists.models import RatingList
from ratings.public.templatetags.figures import day as written

DATES_AHEAD = 4


def rule_set_choices() -> list[tuple[str, str]]:
    return [(name, rule_set_title(name)) for name in rule_set_names()]


def rule_set_title(name: str) -> str:
    known = name in rule_set_names()
    return f"{gettext(make_rules(name).title)} ({name})" if known else name


def coming_dates(rating_list: RatingList) -> list[date]:
    """The unpublished rating dates, to a few beyond today."""
    calendar, first = rating_list.calendar, next_date(rating_list)
    last = max(first, timezone.localdate())
    for _ in range(DATES_AHEAD):
        last = calendar.after(last)
    return [first, *calendar.between(first, last)]


def date_choices(rating_list: RatingList) -> list[tuple[str, str]]:
    """The next rating date first, and the published ones last."""
    published = gettext("{day} (published: needs a correction)")
    return [(str(day), written(day)) for day in coming_dates(rating_list)] + [
        (str(day), published.format(day=written(day)))
        for day in reversed(published_periods(rating_list))
    ]
