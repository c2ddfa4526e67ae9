from functools import cached_property
from typing import Any

from django.core.paginator import Paginator

PAGES_AHEAD = 100
MOST_PAGES = 1_000_000


class NearPaginator(Paginator):
    """Counts no further than a hundred pages beyond the one that is asked for."""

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
