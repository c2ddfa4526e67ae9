"""Splits rows into pages."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from django.core import paginator
from django.http import Http404, HttpRequest

from ratings.web.parameters import number_in

PAGE_SIZE = 100
PAGES_AHEAD = 100
MOST_PAGES = 1_000_000


@dataclass
class Page:
    """A page of the public site or the API. It runs no COUNT, and past the end is a 404."""

    number: int
    size: int = PAGE_SIZE
    name: str = "page"
    """The name of its query parameter."""
    has_next: bool = False
    last: int | None = None
    """The last page's number, set only where the number of rows is known anyway."""

    @classmethod
    def asked_for(cls, request: HttpRequest, size: int = PAGE_SIZE, name: str = "page") -> "Page":
        return cls(number_in(request, name) or 1, size, name)

    @staticmethod
    def holding(row_number: int) -> int:
        """Return the number of the page that has this row."""
        return ceil(row_number / PAGE_SIZE)

    @property
    def before(self) -> int:
        """How many rows the earlier pages hold."""
        return (self.number - 1) * self.size

    def take(self, rows: Any) -> list[Any]:
        """Return this page of a list, or of a queryset whose order has no ties."""
        if isinstance(rows, list):
            self.within(len(rows))
        taken = list(rows[self.before : self.before + self.size + 1])
        if not taken and self.number > 1:
            raise Http404
        self.has_next = len(taken) > self.size
        return taken[: self.size]

    def within(self, total: int) -> None:
        self.last = max(ceil(total / self.size), 1)
        if self.number > self.last:
            raise Http404
        self.has_next = self.number < self.last


def counted_page(
    request: HttpRequest, rows: Any, size: int, name: str = "page"
) -> paginator.Page[Any]:
    """Return Django's page, with its total. A number out of range gives the last page.

    Use it where rows come and go while the reader works on them, so that a 404 would be wrong.
    """
    return paginator.Paginator(rows, size).get_page(request.GET.get(name))


class NearPaginator(paginator.Paginator):
    """The admin's paginator. It counts only a hundred pages ahead, since a full COUNT is slow."""

    def __init__(self, rows: Any, per_page: int, asked: str) -> None:
        super().__init__(rows, per_page)
        number = int(asked) if asked.isdecimal() and len(asked) < 10 else 1
        self.most = (min(number, MOST_PAGES) - 1 + PAGES_AHEAD) * per_page

    @cached_property
    def _counted(self) -> int:
        return self.object_list.order_by().values("pk")[: self.most + 1].count()  # type: ignore[attr-defined]

    @cached_property
    def count(self) -> int:
        return min(self._counted, self.most)

    @property
    def has_more(self) -> bool:
        return self._counted > self.most
