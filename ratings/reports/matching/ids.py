"""Look up the ids in a file, and detect whether unsure ones are members' or FIDE's."""

from collections.abc import Sequence
from typing import NamedTuple

from ratings.formats.event import Entrant
from ratings.names.folding import fold
from ratings.names.likeness import Likeness
from ratings.reports.matching.directory import Directory
from ratings.reports.matching.match import FoundPlayer
from ratings.tournaments.models import Report

IdKind = Report.IdKind
SHORTEST_FIDE_ID = 6


class GivenIds(NamedTuple):
    member_id: str
    fide_id: str


def given_ids(entrant: Entrant, kind: str) -> GivenIds:
    return GivenIds(
        entrant.member_id or (entrant.unsure_id if kind == IdKind.MEMBER else ""),
        entrant.fide_id or (entrant.unsure_id if kind == IdKind.FIDE else ""),
    )


class Ids:
    def __init__(self, entrants: Sequence[Entrant], kind: str, directory: Directory) -> None:
        self._directory = directory
        self._use_unsure = kind != IdKind.OTHER
        unsure = {entrant.unsure_id for entrant in entrants}
        own = {entrant.member_id or entrant.name for entrant in entrants}
        fide = {entrant.fide_id for entrant in entrants}
        self._by_member_id = directory.find("member_id", (own | unsure) - {""})
        self._by_fide_id = directory.find("fide_id", (fide | unsure) - {""})
        self.kind = kind or self._detect([entrant for entrant in entrants if entrant.unsure_id])

    def named_by_id(self, entrant: Entrant) -> FoundPlayer | None:
        """Return the member whose id, such as B123, was written in place of a name."""
        found = None if entrant.member_id else self._by_member_id.get(entrant.name)
        return found[0] if found else None

    def holders(self, entrant: Entrant) -> list[FoundPlayer]:
        """Return who has the entrant's ids. An unsure id counts as either kind if the name fits."""
        member_id, fide_id = given_ids(entrant, self.kind)
        found = [*self._by_member_id.get(member_id, ()), *self._by_fide_id.get(fide_id, ())]
        if entrant.unsure_id and entrant.name and self._use_unsure:
            either = self._holders_with_that_name(entrant, self._by_member_id)
            found = either + self._holders_with_that_name(entrant, self._by_fide_id) or found
        return list(dict.fromkeys(found))

    def _detect(self, entrants: list[Entrant]) -> str:
        """Return the kind under which most unsure ids lead to a player of the right name."""
        if not entrants:
            return ""
        own, fide = (
            sum(bool(self._holders_with_that_name(entrant, holders)) for entrant in entrants)
            for holders in (self._by_member_id, self._by_fide_id)
        )
        if own != fide:
            return IdKind.MEMBER if own > fide else IdKind.FIDE
        long = sum(len(entrant.unsure_id) >= SHORTEST_FIDE_ID for entrant in entrants)
        return IdKind.FIDE if 2 * long > len(entrants) else IdKind.MEMBER

    def _holders_with_that_name(
        self, entrant: Entrant, holders: dict[str, list[FoundPlayer]]
    ) -> list[FoundPlayer]:
        return [
            player
            for player in holders.get(entrant.unsure_id, ())
            if not entrant.name
            or self._directory.likeness(fold(entrant.name), player) != Likeness.OTHER
        ]
