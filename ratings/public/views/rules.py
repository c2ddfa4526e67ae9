from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from ratings.lists.dates import is_continuous_on, next_date
from ratings.lists.deadlines import deadline_to_show
from ratings.lists.in_force import official_edition
from ratings.lists.openings import first_day_rated
from ratings.public.calculator import CalculatorForm
from ratings.published.lookups import list_or_404, published_or_404
from ratings.published.timeline import Timeline
from ratings.web.parameters import day_in


def explanation(request: HttpRequest, slug: str) -> HttpResponse:
    """Explain the rules of the next list or, with `?date=`, those of a published edition."""
    rating_list, day = list_or_404(slug), day_in(request, "date")
    coming = next_date(rating_list)
    if day:
        edition = published_or_404(request, rating_list, day).edition
        if edition is None:
            raise Http404
        rules = edition.rules()
    else:
        rules = rating_list.rules_on(coming)
    applied = (
        rules.without_reporting_limit() if is_continuous_on(rating_list, day or coming) else rules
    )
    later_rules = rating_list.rules.filter(valid_from__gt=coming).order_by("valid_from")
    official = None if day else official_edition(rating_list)
    first_day = first_day_rated(rating_list)
    context = {
        "rating_list": rating_list,
        "timeline": Timeline(rating_list),
        "first_day": first_day if first_day > date.min else None,
        "rules": applied,
        "rules_of": day,
        "coming": coming,
        "deadline": deadline_to_show(rating_list, coming),
        "made_otherwise": official if official and official.rules() != rules else None,
        "change": later_rules.first(),
    }
    return render(request, "public/list_rules.html", context)


def calculator(request: HttpRequest, slug: str) -> HttpResponse:
    rating_list = list_or_404(slug)
    coming = next_date(rating_list)
    form = CalculatorForm(request.GET, rating_list.rules_on(coming))
    sheet = form.sheet(coming, rating_list.calendar) if form.is_valid() else None
    context = {
        "rating_list": rating_list,
        "timeline": Timeline(rating_list),
        "form": form,
        "sheet": sheet,
    }
    return render(request, "public/calculator.html", context, status=400 if form.errors else 200)
