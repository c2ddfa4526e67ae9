"""The lists for Swiss-Manager and Sevilla, which also hold clubs' names and FIDE ratings."""

from collections.abc import Iterable, Iterator

from django.utils import timezone

from ratings.formats.exports.pairing_programs import PairingRow, write_program_list
from ratings.formats.exports.row import ListRow
from ratings.players.models import Club
from ratings.published.downloads.fide_ratings import fide_ratings


def program_list(program: str, rows: Iterable[ListRow], category: str) -> Iterator[str]:
    """Yield the file, with today's FIDE ratings. The rows must give clubs by their numbers."""
    clubs = dict(Club.objects.values_list("code", "name"))
    known = fide_ratings(category, timezone.localdate())
    ratings = dict(known.values_list("player__member_id", "rating").iterator())
    return write_program_list(
        program,
        (PairingRow(row, clubs.get(row.club, ""), ratings.get(row.member_id)) for row in rows),
    )
