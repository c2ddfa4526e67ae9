"""Flag changes which suggest that a member id now belongs to someone else."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ratings.base.bulk import batches
from ratings.formats.members.row import MemberRow
from ratings.members.importing.known import KnownPlayer
from ratings.names.folding import fold
from ratings.names.likeness import names_resemble
from ratings.players.models import Player
from ratings.words import N_, Message, say

SUSPICIOUS = {
    "birth_year": N_("The birth year changes from {old} to {new}."),
    "sex": N_("The sex changes from {old} to {new}."),
    "fide_id": N_("The FIDE id changes from {old} to {new}."),
}


def suspicions(known: KnownPlayer, details: Mapping[str, Any]) -> dict[str, Message]:
    """Return why each suspicious detail is flagged, by its name."""
    found = {}
    if "name" in details and not names_resemble(known.name, details["name"]):
        found["name"] = say(
            "The name changes from {old} to {new}.", old=known.name, new=details["name"]
        )
    for field, template in SUSPICIOUS.items():
        if field in details and (old := getattr(known, field)):
            found[field] = Message(template, {"old": old, "new": details[field]})
    return found


def known_under_another_id(rows: Iterable[MemberRow]) -> Iterator[tuple[MemberRow, Message]]:
    """Yield the new players who have the name and birth year of a stored one."""
    stored = Player.objects.filter(merged_into=None)
    if not stored.exists():
        return
    for batch in batches(row for row in rows if row.birth_year):
        folded = [fold(row.name) for row in batch]
        found = stored.filter(folded_name__in=folded).values_list(
            "folded_name", "birth_year", "member_id"
        )
        holders = {(name, year): member_id for name, year, member_id in found}
        for row, name in zip(batch, folded, strict=True):
            if holder := holders.get((name, row.birth_year)):
                yield row, say("Player {id} has the same name and birth year.", id=holder)
