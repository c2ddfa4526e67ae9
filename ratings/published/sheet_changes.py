"""One tournament's part of the change on a sheet."""

from decimal import Decimal

from ratings.engine.codes import STEP_KINDS
from ratings.engine.sheets import Sheet, Step


def changes_in(sheet: Sheet, tournament: int) -> list[Decimal]:
    """Return the tournament's change from its steps if they give one, or else that of each game.

    An event that is rated alone moves a rating by more than its games: by a bonus, a performance
    or a floor. A first rating is no change.
    """
    steps = [step for step in sheet.steps if step.tournament == tournament]
    known = [(STEP_KINDS[step.code], step) for step in steps if step.code in STEP_KINDS]
    if before := [_figure(step, kind.starts_from) for kind, step in known if kind.starts_from]:
        after = [_figure(step, kind.leaves) for kind, step in known if kind.leaves]
        is_first = any(kind.gives_first_rating for kind, _step in known)
        return [] if is_first else [after[-1] - before[0]]
    whole = [_figure(step, "change") for step in steps if "change" in step.figures]
    lines = [line for line in sheet.lines if line.tournament == tournament]
    return whole[-1:] or [line.change for line in lines if line.change is not None]


def _figure(step: Step, name: str) -> Decimal:
    return Decimal(str(step.figures[name]))
