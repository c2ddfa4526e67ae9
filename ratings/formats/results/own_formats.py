"""The result formats that are text, but no table."""

from collections.abc import Callable

from ratings.formats.event import Event
from ratings.formats.limits import Limits
from ratings.formats.results.json.reading import is_json_export, read_json_export
from ratings.formats.results.old_belgian import is_old_report, read_old_report
from ratings.formats.results.pgn.reading import is_pgn, read_pgn
from ratings.formats.results.trf.reading import is_trf, read_trf


def own_reader(text: str, filename: str = "") -> Callable[[str, Limits], list[Event]] | None:
    """Return the reader of the text's own format, or None if it may be a table."""
    if is_json_export(text):
        return read_json_export
    if is_trf(text):
        return read_trf
    if is_old_report(text):
        return read_old_report
    if is_pgn(text):
        return lambda text, limits: read_pgn(text, limits, filename)
    return None
