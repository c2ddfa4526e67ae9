"""Write the new list as CSV, which also serves as the next period's players file."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import numpy as np

from ratings.engine.columns import Ints, Status
from ratings.engine.period import list_order
from ratings.formats.exports.csv import HEADER, further_columns, list_cells, write_csv
from ratings.formats.exports.row import ListRow
from ratings.formats.members.row import MemberRow
from ratings.offline.rating import RatedPeriod

CARRIED = ("member_from", "member_until", "fide_rating", "national_rating", "standard_rating")
STATUS_NAMES = {status.value: status.name.lower() for status in Status}
ROWS_AT_A_TIME = 10_000


def list_text(rated: RatedPeriod, everyone: bool = False) -> Iterator[str]:
    """Yield the CSV of the members on the rating date, then of the others if `everyone`."""
    order = list_order(rated.outcome, rated.period.facts)
    if everyone:
        order = np.concatenate([order, np.flatnonzero(~rated.period.facts.member)])
    members = [_with_end(rated.members[row], rated.period.date) for row in order.tolist()]
    carried = [field for field in CARRIED if any(getattr(member, field) for member in members)]
    further = further_columns(rated.rules.keeps_fractions, rated.rules.keeps_deviations)
    lines = (
        list_cells(row, further) + [getattr(member, field) for field in carried]
        for row, member in zip(_list_rows(rated, order), members, strict=True)
    )
    return write_csv((*HEADER, *further, *carried), lines)


def _with_end(member: MemberRow, day: date) -> MemberRow:
    """Give a last day to someone who has left on an unknown day."""
    if member.affiliated is False and member.member_until is None:
        return replace(member, member_until=day - timedelta(1))
    return member


def _list_rows(rated: RatedPeriod, order: Ints) -> Iterator[ListRow]:
    columns = {
        "rank": rated.outcome.rank,
        "old_rating": rated.before.rating,
        "period_games": rated.outcome.period_games,
        **rated.outcome.after.columns(),
    }
    for start in range(0, len(order), ROWS_AT_A_TIME):
        rows = order[start : start + ROWS_AT_A_TIME]
        values = zip(*(column[rows].tolist() for column in columns.values()), strict=True)
        for row, figures in zip(rows.tolist(), values, strict=True):
            yield _list_row(rated.members[row], dict(zip(columns, figures, strict=True)))


def _list_row(member: MemberRow, figures: dict[str, Any]) -> ListRow:
    rating, old_rating = figures["rating"], figures["old_rating"]
    return ListRow(
        rank=figures["rank"] or None,
        member_id=member.member_id,
        name=member.name,
        club=member.club or "",
        rating=rating or None,
        change=rating - old_rating if rating and old_rating else None,
        games=figures["games"],
        period_games=figures["period_games"],
        rating_class=figures["rating_class"],
        status=STATUS_NAMES[figures["status"]],
        opponents_total=figures["opponents_total"],
        half_points=figures["half_points"],
        peak_rating=figures["peak_rating"] or None,
        last_played=date.fromordinal(figures["last_played"]) if figures["last_played"] else None,
        state=figures["state"],
        birth_year=member.birth_year,
        sex=member.sex or "",
        federation=member.federation or "",
        title=member.title or "",
        fide_id=member.fide_id or "",
        rating_fraction=figures["rating_fraction"],
        deviation=figures["deviation"],
        volatility=figures["volatility"],
    )
