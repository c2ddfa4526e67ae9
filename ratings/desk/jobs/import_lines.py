"""Build the lines of an import's preview, as JSON for its job's result."""

from typing import Any

from ratings.members.importing.apply import differences
from ratings.members.importing.plan import Plan
from ratings.members.importing.updates import Kind, Update
from ratings.players.models import Club
from ratings.players.spans import ALWAYS, FOR_GOOD, Span
from ratings.words import Message, say

MOST_LINES = 300

Line = dict[str, Any]


def lines_by_kind(plan: Plan) -> dict[str, list[Line]]:
    stored = {code: name or code for code, name in Club.objects.values_list("code", "name")}
    clubs = stored | {code: name or code for code, name in plan.new_clubs.items()}
    lines: dict[str, list[Line]] = {kind.value: [] for kind in Kind}
    for newcomer in plan.newcomers[:MOST_LINES]:
        row = newcomer.row
        values = {
            "birth_year": (None, row.birth_year),
            "memberships": (None, [_membership(span, clubs) for span in newcomer.spans]),
        }
        lines[Kind.ADDED].append({"id": row.member_id, "name": row.name, "values": values})
    for update in plan.updates:
        for kind in update.kinds(plan.terms):
            if len(lines[kind]) < MOST_LINES:
                lines[kind].append(_line(update, _values(update, kind, clubs)))
    for update in plan.not_renewed[: MOST_LINES - len(lines[Kind.LAPSED])]:
        ended = say("Not renewed after {day}.", day=update.before[-1].end)
        lines[Kind.LAPSED].append(_line(update, {"memberships": (None, ended.to_json())}))
    return lines


def flagged_lines(plan: Plan) -> list[Line]:
    """Give each flagged player's causes, and the other values that wait for the same tick."""
    lines = []
    for update in plan.flagged[:MOST_LINES]:
        flags = update.flags or {}
        others = {name: pair for name, pair in differences(update).items() if name not in flags}
        causes = [flag.cause.values["cause"].to_json() for flag in flags.values()]
        lines.append(_line(update, others) | {"causes": causes})
    return lines


def _line(update: Update, values: dict[str, Any]) -> Line:
    return {"id": update.known.member_id, "name": update.known.name, "values": values}


def _values(update: Update, kind: Kind, clubs: dict[str, str]) -> dict[str, Any]:
    before, after = update.before, update.after
    values: dict[str, Any] = {}
    if kind is Kind.TRANSFERRED:
        values["club"] = [clubs.get(spans[-1].club or "") for spans in (before, after)]
    values |= differences(update)
    if before != after:
        values["memberships"] = (
            [_membership(span, clubs) for span in before if span not in after],
            [_membership(span, clubs) for span in after if span not in before],
        )
    return values


def _membership(span: Span, clubs: dict[str, str]) -> dict[str, Any]:
    days = {
        "start": "…" if span.start == ALWAYS else span.start,
        "end": "…" if span.end == FOR_GOOD else span.end,
    }
    if span.club:
        return Message("{start} – {end} ({club})", days | {"club": clubs[span.club]}).to_json()
    return Message("{start} – {end}", days).to_json()
