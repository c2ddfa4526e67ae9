from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from ratings.public.list_rows import rows_context
from ratings.published.live_list import live_list
from ratings.published.lookups import list_or_404
from ratings.published.timeline import Timeline


@never_cache
def live_ranking(request: HttpRequest, slug: str) -> HttpResponse:
    rating_list = list_or_404(slug)
    with live_list(rating_list) as live:
        context = {"rating_list": rating_list, "timeline": Timeline(rating_list), "live": live}
        return render(request, "public/list_live.html", context | rows_context(request, live))
