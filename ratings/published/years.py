"""Keeps a long run of dates readable, by offering its years."""

from collections.abc import Sequence
from datetime import date

from django.http import Http404, HttpRequest

from ratings.web.parameters import number_in

MOST_WITHOUT_YEARS = 16


def year_choice(request: HttpRequest, days: Sequence[date]) -> tuple[int | None, list[int]]:
    """Return the year in `?year=`, and the years to offer: none if the days are few."""
    year, years = number_in(request, "year"), sorted({day.year for day in days}, reverse=True)
    if year and year not in years:
        raise Http404
    return year, years if year or len(days) > MOST_WITHOUT_YEARS else []
