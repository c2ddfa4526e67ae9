"""The page of a list's rows that a reader asks for."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest

from ratings.base.models import Federation
from ratings.published.list_lines import Listing
from ratings.published.list_table import ListTable, body, head
from ratings.web.lacks import Lacks
from ratings.web.paging import Page


def rows_context(request: HttpRequest, listing: Listing) -> dict[str, Any]:
    """Filter, sort and page the list, for `public/_list_rows.html`."""
    table, page = ListTable.asked_for(request.GET, listing), Page.asked_for(request)
    site = Federation.load()
    table.leave_out(lacks := Lacks(site))
    lines = table.lines_on(page)
    within = table.chosen.ranks_of(lines)
    return {
        "filter": table.chosen,
        "table": table,
        "heading": table.heading(),
        "choices": urlencode(table.choices),
        "page": page,
        "lines": lines,
        "headings": head(table, request.GET),
        "rows": body(table, lines, within),
        "has_ranks_within": bool(within),
        "federation": site,
        "lacks": lacks,
    }
