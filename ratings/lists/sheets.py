from ratings.engine.sheets import Sheet, unpack_sheet
from ratings.lists.models import Entry


def sheet_of(entry: Entry) -> Sheet:
    """A line's opponent is a player's key or, for a guest, minus a participant's."""
    return unpack_sheet(entry.edition.legend, bytes(entry.sheet))
