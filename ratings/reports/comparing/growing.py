"""Recognising a file that has grown since it was imported, as a club's spreadsheet does."""

from ratings.names.folding import fold
from ratings.reports.review import Review
from ratings.tournaments.models import Tournament


def grown_from(review: Review) -> Tournament | None:
    """Return the tournament of the draft's name of which it repeats at least half the games."""
    for overlap in review.overlaps:
        other = overlap.tournament
        is_namesake = fold(other.name) == fold(review.report.name) and not other.rated_elsewhere
        if is_namesake and 2 * len(overlap.repeated) >= other.games.filter(dropped=False).count():
            return other
    return None
