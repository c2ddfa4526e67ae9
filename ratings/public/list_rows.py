"""The page of a list's rows that a reader asks for."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from ratings.base.models import Federation
from ratings.published.list_filter import ListFilter
from ratings.published.list_lines import Listing
from ratings.published.list_table import ListTable, body
from ratings.web.lacks import Lacks
from ratings.web.paging import Page
from ratings.web.parameters import text_in


def rows_context(request: HttpRequest, listing: Listing) -> dict[str, object]:
    """Filter, sort and page the list, for `public/_list_rows.html`."""
    chosen, sort = ListFilter(request.GET, listing), text_in(request, "sort") or "rank"
    if not chosen.is_valid() or not ListTable.can_sort(sort):
        raise BadRequest
    table, page = ListTable(chosen.qs, sort), Page.asked_for(request)
    site = Federation.load()
    table.leave_out(lacks := Lacks(site))
    lines = table.lines_on(page, chosen)
    within = chosen.ranks_of(lines)
    return {
        "filter": chosen,
        "table": table,
        "page": page,
        "rows": body(table, lines, within),
        "has_ranks_within": bool(within),
        "federation": site,
        "lacks": lacks,
    }
