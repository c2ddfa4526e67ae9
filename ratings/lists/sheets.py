from ratings.engine.sheets import Sheet, unpack_sheet
from ratings.lists.models import Entry


def sheet_of(entry: Entry) -> Sheet:
    """Unpack an entry's sheet. An opponent is a player id, or minus a guest's participant id."""
    return unpack_sheet(entry.edition.legend, bytes(entry.sheet))
