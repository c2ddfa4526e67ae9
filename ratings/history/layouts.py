"""How the tables of an import are read, where the user says so."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ratings.base.layout_flags import layout_of
from ratings.formats.columns.options import column_pairs, columns_text, role_named
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout


class Layouts(NamedTuple):
    of_lists: TableLayout = AS_FOUND
    of_results: TableLayout = AS_FOUND

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Layouts":
        """Read the flags. Columns of members are for the lists, and the rest for the results."""
        pairs = list(column_pairs(",".join(options["columns"])))
        of_lists = [pair for pair in pairs if role_named(pair[0], "members")]
        others = [pair for pair in pairs if pair not in of_lists]
        for_lists = {"columns": columns_text(of_lists), "results": "", "wins": ""}
        return cls(
            layout_of({**options, **for_lists}, "members"),
            layout_of({**options, "columns": columns_text(others)}, "results"),
        )

    def general(self) -> "Layouts":
        """Keep what can hold for tables of any shape."""
        return Layouts(
            *(TableLayout(date_order=each.date_order, encoding=each.encoding) for each in self)
        )


NONE_GIVEN = Layouts()
