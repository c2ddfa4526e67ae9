"""Which of its sender's tournaments a draft belongs to."""

from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet

from ratings.accounts.roles import is_reviewer
from ratings.names.folding import fold
from ratings.reports.categories import is_hinted, possible_categories, scorings_of
from ratings.reports.comparing.ledger import expected_category, sent_reports
from ratings.tournaments.access import own_tournaments
from ratings.tournaments.models import Category, Report, Tournament

LONGEST_PAUSE = timedelta(days=120)
"""Between two rounds of one tournament."""


def place_draft(draft: Report, *, category_is_given: bool = True) -> bool:
    """Give the draft the tournament that it clearly belongs to, and return whether there was one.

    That is one of the same name and category which overlaps its days, or whose rounds it
    continues. The draft is not saved.
    """
    if draft.state != Report.State.DRAFT or draft.tournament_id or draft.is_separate:
        return False
    categories = [draft.category] if category_is_given and draft.category else _possible(draft)
    namesakes = _namesakes(draft, categories)
    found = [each for each in namesakes if _overlaps(draft, each)]
    found = found or [each for each in namesakes[:1] if _has_other_rounds(draft, each)]
    if not found or len({each.category_id for each in found}) > 1:
        return False
    draft.tournament, draft.category = found[0], expected_category(found[0])
    return True


def nearby_namesake(draft: Report) -> Tournament | None:
    """Return the tournament that a draft without one may belong to, which its sender is asked."""
    if draft.tournament_id or draft.is_separate or draft.was_typed:
        return None
    categories = [draft.category] if draft.category else _possible(draft)
    announced = (each for each in _namesakes(draft, list(Category.objects.all())) if each.announced)
    return next(iter(_namesakes(draft, categories)), None) or next(announced, None)


def tournaments_of(sender: User) -> QuerySet[Tournament]:
    """Return the tournaments that a report may belong to: for staff, all announced ones too."""
    own = own_tournaments(sender)
    return own | Tournament.objects.filter(announced=True) if is_reviewer(sender) else own


def _possible(draft: Report) -> list[Category]:
    if is_hinted(draft.event):
        return possible_categories(draft.event)
    scorings = {*scorings_of(draft.event), Category.Scoring.DRAUGHTS}
    return list(Category.objects.filter(scoring__in=scorings))


def _namesakes(draft: Report, categories: Collection[Category]) -> list[Tournament]:
    """List the sender's tournaments of that name around that time, the newest first."""
    if not (draft.sender and draft.name and draft.end):
        return []
    nearby = tournaments_of(draft.sender).filter(
        start__lte=draft.end + LONGEST_PAUSE,
        end__gte=(draft.start or draft.end) - LONGEST_PAUSE,
        void_reason="",
    )
    # Events from the same upload are always separate tournaments.
    nearby = nearby.exclude(reports__upload=draft.upload_id or 0).order_by("-pk")
    named = (each for each in nearby if fold(each.name) == fold(draft.name))
    return [each for each in named if expected_category(each) in categories]


def _overlaps(draft: Report, tournament: Tournament) -> bool:
    start, end = draft.span()
    return tournament.start <= end and start <= tournament.end


def _has_other_rounds(draft: Report, tournament: Tournament) -> bool:
    """Tell whether both number their rounds, and no round is in both."""
    own = {pairing.round for pairing in draft.event.pairings}
    theirs = set(tournament.games.filter(dropped=False).values_list("round", flat=True).distinct())
    for report in sent_reports(tournament.pk):
        if report.is_open:
            theirs |= {pairing.round for pairing in report.event.pairings}
    return bool(own and theirs) and None not in own | theirs and own.isdisjoint(theirs)
