"""Read any file of members. Its format is recognised by its content."""

import io
from collections.abc import Iterator
from itertools import islice

from ratings.formats.columns.survey import asking
from ratings.formats.findings import FAULTS_TOLD, Finding, Grade, refuse_together
from ratings.formats.limits import NO_LIMITS, Limits, check_size
from ratings.formats.members.belgian import is_belgian_list, read_belgian_list
from ratings.formats.members.fide import is_fide_list
from ratings.formats.members.names_alone import name_errors
from ratings.formats.members.row import MemberRow
from ratings.formats.members.table import read_players_table
from ratings.formats.parsing.archives import unzipped
from ratings.formats.parsing.grid import read_grids
from ratings.formats.parsing.table_layout import AS_FOUND, TableLayout
from ratings.words import Message, Refusal, say


def read_members(
    data: bytes,
    filename: str = "",
    limits: Limits = NO_LIMITS,
    layout: TableLayout = AS_FOUND,
    *,
    ids_optional: bool = False,
) -> tuple[list[MemberRow], list[Finding]]:
    """Return the members, with warnings and notes. Any error refuses the whole file.

    With `ids_optional`, a table may have no ids at all, and its rows then have empty ones.
    """
    check_size(limits, size=len(data))
    if is_fide_list(io.BytesIO(data)):
        raise Refusal(
            say("This is a FIDE list. It gives FIDE ids and ratings, but does not name members.")
        )
    with unzipped(io.BytesIO(data), limits) as (content, packed):
        data = content.read(packed.file_size) if packed else data
    if is_belgian_list(data):
        members, findings = read_belgian_list(data)
    else:
        grids = read_grids(data, limits, layout.encoding)
        with asking(grids, "members", layout):
            members, findings = read_players_table(grids, layout, ids_optional=ids_optional)
    check_size(limits, players=len(members))
    by_name = ids_optional and not any(member.member_id for member in members)
    refuse_together([*findings, *islice(_errors(members, by_name), FAULTS_TOLD)])
    if not members:
        raise Refusal(say("This file lists no players."))
    return members, findings + _shared_fide_ids(members)


def _errors(members: list[MemberRow], by_name: bool) -> Iterator[Finding]:
    if by_name:
        yield from name_errors(members)
    lines: dict[str, int | None] = {}
    for member in members:
        cause = _fault_of(member, by_name)
        if not (cause or by_name) and member.member_id in lines:
            cause = say(
                "The id {id} is also on line {other}. Give each player one row and their own id.",
                id=member.member_id,
                other=lines[member.member_id],
            )
        if cause:
            yield Finding(Grade.ERROR, cause, member.line)
        lines.setdefault(member.member_id, member.line)


def _fault_of(member: MemberRow, by_name: bool) -> Message | None:
    if not (by_name or (member.member_id and member.name)):
        return say("Each player needs an id and a name.")
    if member.member_from and member.member_until and member.member_until < member.member_from:
        return say(
            "The membership ends on {until}, before it starts on {start}.",
            until=member.member_until,
            start=member.member_from,
        )
    if member.opponents_total and member.half_points is None:
        return say("Give the points beside the opponents' total, also if 0.")
    if member.games is not None and (member.half_points or 0) > 2 * member.games:
        return say(
            "There are more points than games ({games}). Count 1 for a win and ½ for a draw.",
            games=member.games,
        )
    return None


def _shared_fide_ids(members: list[MemberRow]) -> list[Finding]:
    """Leave a repeated FIDE id with its first row only, and return a warning for each other."""
    holders: dict[str, MemberRow] = {}
    findings = []
    for member in members:
        if member.fide_id and (holder := holders.setdefault(member.fide_id, member)) is not member:
            cause = say(
                "The FIDE id {id} is also on line {other}, so it was left out here. "
                "Check whether the two are one person.",
                id=member.fide_id,
                other=holder.line,
            )
            findings.append(Finding(Grade.WARNING, cause, member.line))
            member.fide_id = None
    return findings
