"""Hints that keep SQLite's plans good while it has no statistics."""

from typing import Any

from django.db.models import BooleanField, Func


class Likely(Func):
    """A condition that most rows meet, so that its index is no place to start a search."""

    template = "%(expressions)s"
    output_field = BooleanField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="likely(%(expressions)s)", **extra)
