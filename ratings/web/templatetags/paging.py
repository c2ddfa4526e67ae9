from django import template
from django.http import HttpRequest

from ratings.web.paging import Page

register = template.Library()


@register.inclusion_tag("web/_pager.html")
def pager(request: HttpRequest, page: Page) -> dict[str, object]:
    def address(number: int | None) -> str:
        if not number or number == page.number:
            return ""
        query = request.GET.copy()
        query[page.name] = str(number)
        return f"?{query.urlencode()}"

    return {
        "page": page,
        "first": address(1),
        "previous": address(page.number - 1),
        "next": address(page.number + 1) if page.has_next else "",
        "last": address(page.last),
    }


register.filter("list_page", Page.holding)
