"""Ask the database only once for what several parts of one page need."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_answers: ContextVar[dict[Hashable, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def remembering() -> Iterator[None]:
    """Let `remembered` functions keep their answers. Only for work that changes no record."""
    outer = _answers.get()
    token = _answers.set({} if outer is None else outer)
    try:
        yield
    finally:
        _answers.reset(token)


def remembered(function: Function) -> Function:
    """Within `remembering`, give the same answer for the same arguments. Do not change it."""

    @wraps(function)
    def answer(*arguments: Hashable) -> Any:
        answers, key = _answers.get(), (function, arguments)
        if answers is None:
            return function(*arguments)
        if key not in answers:
            answers[key] = function(*arguments)
        return answers[key]

    return cast(Function, answer)
