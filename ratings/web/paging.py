"""Pages of rows, with no COUNT."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from django.http import Http404, HttpRequest

from ratings.web.parameters import number_in

PAGE_SIZE = 100


@dataclass
class Page:
    number: int
    size: int = PAGE_SIZE
    name: str = "page"
    """Of its parameter in the address."""
    has_next: bool = False
    last: int | None = None
    """Only where the number of rows is known anyway."""

    @classmethod
    def asked_for(cls, request: HttpRequest, size: int = PAGE_SIZE, name: str = "page") -> "Page":
        return cls(number_in(request, name) or 1, size, name)

    @staticmethod
    def holding(row_number: int) -> int:
        return ceil(row_number / PAGE_SIZE)

    @property
    def before(self) -> int:
        """How many rows the earlier pages hold."""
        return (self.number - 1) * self.size

    def take(self, rows: Any) -> list[Any]:
        """This page of a list, or of a query set whose order has no ties."""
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
