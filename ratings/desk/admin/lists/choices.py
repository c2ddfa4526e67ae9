"""Choices that several of the lists' forms offer."""

from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext

from ratings.engine.registry import make_rules, rule_set_names
from ratings.lists.dates import next_date
from ratings.lists.models import RatingList
from ratings.lists.openings import published_periods
from ratings.web.templatetags import figures

DATES_AHEAD = 4


class ChoicesForm(forms.Form):
    """A form whose first field's choices come from the page."""

    def __init__(self, *args: Any, choices: list[tuple[Any, str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = next(iter(self.fields.values()))
        field.choices = choices  # type: ignore[attr-defined]
        field.error_messages["invalid_choice"] = gettext(
            "That choice has gone since you opened the page, so nothing was changed. Choose again."
        )


def rule_set_choices() -> list[tuple[str, str]]:
    return [(name, rule_set_title(name)) for name in rule_set_names()]


def rule_set_title(name: str) -> str:
    known = name in rule_set_names()
    return f"{gettext(make_rules(name).title)} ({name})" if known else name


def coming_dates(rating_list: RatingList) -> list[date]:
    """Return the unpublished rating dates, up to a few beyond today."""
    calendar, first = rating_list.calendar, next_date(rating_list)
    last = max(first, timezone.localdate())
    for _ in range(DATES_AHEAD):
        last = calendar.after(last)
    return [first, *calendar.between(first, last)]


def date_choices(rating_list: RatingList) -> list[tuple[str, str]]:
    """Return the coming rating dates, and then the published ones, as form choices."""
    published = gettext("{day} (published: needs a correction)")
    coming = coming_dates(rating_list)
    return [(str(day), figures.day(day)) for day in coming] + [
        (str(day), published.format(day=figures.day(day)))
        for day in reversed(published_periods(rating_list))
        if day not in coming
    ]
