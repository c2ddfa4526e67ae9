"""Run inside an installation: the median seconds for each address given, as JSON.

The first argument is the number of requests in a turn. There are no more turns than that.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import django

STOCK = "/stock/"
WARM = "#warm"
"""An address that ends with this may come from the page cache. Others never do."""
TURNS, REQUESTS_A_TURN = 5, 20


def add_stock_view() -> None:
    """The same rows in the same frame, as django-tables2 gives them out of the box."""
    import django_tables2 as tables
    from django.http import HttpResponse
    from django.template import engines
    from django.urls import path, reverse

    from federation.urls import urlpatterns
    from ratings.lists.finding import list_named
    from ratings.lists.in_force import official_edition

    class Stock(tables.Table):
        rank = tables.Column()
        name = tables.Column(
            accessor="player__name",
            linkify=lambda record: reverse("player", args=[record.player.member_id]),
        )
        club = tables.Column(linkify=lambda value: reverse("club", args=[value.code]))
        rating = tables.Column()
        change = tables.Column()
        games = tables.Column()
        rating_class = tables.Column()

    template = engines["django"].from_string(
        '{% extends "base.html" %}{% load django_tables2 %}'
        "{% block content %}{% render_table table %}{% endblock %}"
    )

    def view(request: Any) -> HttpResponse:
        entries = official_edition(list_named("national")).entries.select_related("player", "club")
        table = Stock(entries.order_by("position"))
        tables.RequestConfig(request, paginate={"per_page": 100}).configure(table)
        return HttpResponse(template.render({"table": table}, request))

    urlpatterns.insert(0, path(STOCK[1:], view))


def seconds_for(get: Callable[[str], Any], address: str, requests: int) -> float:
    """The mean of requests in a row."""
    from django.core.cache import cache

    if address.endswith(WARM):
        get(address)
    began = time.perf_counter()
    for _ in range(requests):
        if not address.endswith(WARM):
            cache.clear()
        if (status := get(address).status_code) != 200:
            raise RuntimeError(f"{address} answered {status}")
    return (time.perf_counter() - began) / requests


def main(requests: int, addresses: list[str]) -> None:
    django.setup()
    from django.test import Client

    if STOCK in addresses:
        add_stock_view()
    get = Client(headers={"host": "localhost"}).get
    # In turns, so that a busy moment of the machine falls on all alike.
    turns = range(min(TURNS, requests))
    rounds = [[seconds_for(get, address, requests) for address in addresses] for _ in turns]
    print(json.dumps([statistics.median(times) for times in zip(*rounds, strict=True)]))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
