"""The standings that a players file gives."""

from collections.abc import Sequence
from itertools import islice

from ratings.engine.columns import MILLION, NO_RATING, UNKNOWN_GAMES, Standings, Status
from ratings.engine.rule_set import RuleSet
from ratings.formats.findings import FAULTS_TOLD, Finding, Grade, refuse_together
from ratings.formats.members.decimals import rounded
from ratings.formats.members.row import MemberRow


def check_figures(rows: Sequence[MemberRow], rules: RuleSet) -> None:
    """Refuse an unreadable deviation, volatility or exact rating, if the rules use it."""
    faults = (
        Finding(Grade.ERROR, cause, row.line)
        for row in rows
        for column, cause in row.unreadable
        if (rules.keeps_fractions if column == "exact_rating" else rules.keeps_deviations)
    )
    refuse_together(list(islice(faults, FAULTS_TOLD)))


def standings_of(rows: Sequence[MemberRow]) -> Standings:
    """Return the standings as imported. `open_list` completes them by the rules."""
    return Standings.build(
        len(rows),
        rating=[row.rating or NO_RATING for row in rows],
        games=[_games(row) for row in rows],
        rating_class=[row.rating_class or "" for row in rows],
        status=[Status[(row.status or "unrated").upper()] for row in rows],
        opponents_total=[row.opponents_total or 0 for row in rows],
        half_points=[row.half_points or 0 for row in rows],
        peak_rating=[row.peak_rating or NO_RATING for row in rows],
        last_played=[row.last_played.toordinal() if row.last_played else 0 for row in rows],
        state=[row.state or "" for row in rows],
        rating_fraction=[_fraction(row) for row in rows],
        deviation=[rounded(row.deviation, 6) if row.deviation else 0 for row in rows],
        volatility=[rounded(row.volatility, 9) if row.volatility else 0 for row in rows],
    )


def _fraction(row: MemberRow) -> int:
    """An exact rating holds only if it rounds to the rating, which may have been edited since."""
    if not (row.rating and row.exact_rating) or rounded(row.exact_rating) != row.rating:
        return 0
    return min(rounded(row.exact_rating - row.rating, 6), MILLION // 2 - 1)


def _games(row: MemberRow) -> int:
    if row.games is not None:
        return row.games
    return UNKNOWN_GAMES if row.rating else 0
