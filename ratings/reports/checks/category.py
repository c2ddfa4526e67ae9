"""Findings about a report's category."""

from collections.abc import Iterator

from django.utils import timezone

from ratings.formats.event import Event
from ratings.formats.findings import Finding, Grade
from ratings.reports.categories import likely_category, made_for, scorings_of
from ratings.tournaments.models import Category, Report
from ratings.words import say


def check(report: Report) -> Iterator[Finding]:
    """Warn where the category goes against the file, or was taken for want of another."""
    category, event = report.category, report.event
    if category is None:
        return
    if (hint := _contradicting_hint(event, category)) and not _suits_anyway(event, category):
        cause = say(
            "The file says that these are {hint} games, but they will be rated as {category}. "
            "Check the category.",
            hint=hint,
            category=category,
        )
        yield Finding(Grade.WARNING, cause)
    elif len(event.speeds) > 1 and likely_category(event) and not event.has_placings:
        cause = say(
            "The file does not settle the speed of play ({speeds}), and the games will be rated "
            "as {category}. Check that they belong there.",
            speeds=" / ".join(event.speeds),
            category=category,
        )
        yield Finding(Grade.WARNING, cause)


def _suits_anyway(event: Event, category: Category) -> bool:
    """Tell whether no category is made for such results, and this one's rules take any kind."""
    if Category.objects.filter(scoring__in=scorings_of(event)).exists():
        return False
    rules = [each.rules_on(event.end or timezone.localdate()) for each in category.lists.all()]
    return bool(rules) and all(each.takes_any_scoring for each in rules)


def _contradicting_hint(event: Event, category: Category) -> str:
    if event.has_placings:
        return "" if category.scoring == Category.Scoring.PLACINGS else "multiplayer"
    if event.category == "draughts" and "draughts" not in (category.slug, category.scoring):
        return "draughts"
    if not event.speeds:
        return ""
    categories = list(Category.objects.all())
    suited = [each for each in categories if each.scoring in scorings_of(event)] or categories
    peers = [each for each in suited if each.scoring == category.scoring] or suited
    for speed in event.speeds:
        own = made_for(speed, peers)
        if category in own or (speed == "standard" and not own):
            return ""
    return " / ".join(event.speeds)
