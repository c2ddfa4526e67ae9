"""What accepted reports say of participants beyond their names: team, birth year and so on."""

from collections.abc import Iterator
from typing import Any

from ratings.base.bulk import update_rows
from ratings.formats.event import Entrant
from ratings.reports.comparing.ledger import sent_reports
from ratings.reports.comparing.sides import Sides
from ratings.tournaments.models import Participant, Tournament

BLANK = Participant.NO_PARTICULARS


def has_particulars(entrant: Entrant) -> bool:
    return any(getattr(entrant, name) for name in BLANK)


def rebuild_particulars(tournament: Tournament) -> None:
    """Store for each participant what the last accepted report to say so gives.

    A report that is silent changes nothing, but a whole version with teams replaces all teams.
    """
    sides = Sides(tournament.pk)
    rows = tournament.participants.values_list("pk", "fide_id", "player__fide_id", *BLANK)
    fide_ids = {row[0]: row[1:3] for row in rows}
    found: dict[int, dict[str, Any]] = {side: {} for side in fide_ids}
    teams_are_open = True
    for report in reversed([each for each in sent_reports(tournament.pk) if each.accepted_at]):
        entrants = report.event.entrants
        for entrant, side in zip(entrants, sides.of_sent(report), strict=False):
            if side in found and not sides.persons[side].erased:
                found[side] = dict(_given(entrant, fide_ids[side], teams_are_open)) | found[side]
        teams_are_open &= bool(report.partial) or not any(each.team for each in entrants)
        report.forget_event()
    new = (((*(BLANK | found[row[0]]).values(), row[0]), row[3:]) for row in rows)
    update_rows(Participant, tuple(BLANK), (values for values, old in new if values[:-1] != old))


def _given(
    entrant: Entrant, fide_ids: tuple[str, ...], with_team: bool
) -> Iterator[tuple[str, Any]]:
    if entrant.team and with_team:
        yield from (("team", entrant.team), ("board", entrant.board))
    if entrant.birth_year:
        yield "birth_year", entrant.birth_year
    if entrant.sex:
        yield "sex", entrant.sex
    # A TRF with national ids in FIDE's column has national ratings in FIDE's column too.
    if entrant.fide_rating and (not entrant.unsure_id or entrant.unsure_id in fide_ids):
        yield "fide_rating", entrant.fide_rating
