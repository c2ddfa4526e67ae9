"""Whether a player is named with their id. A club's pages need it only between namesakes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

NeedsId = Callable[[str], bool]
_rule: ContextVar[NeedsId] = ContextVar("needs_id", default=lambda folded_name: True)


def needs_id(folded_name: str) -> bool:
    return not folded_name or _rule.get()(folded_name)


@contextmanager
def ids_shown_if(rule: NeedsId) -> Iterator[None]:
    token = _rule.set(rule)
    try:
        yield
    finally:
        _rule.reset(token)
