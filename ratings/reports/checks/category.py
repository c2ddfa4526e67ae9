"""Findings about a report's category."""

from collections.abc import Iterator

from ratings.formats.findings import Finding, Grade
from ratings.tournaments.models import Category, Report
from ratings.words import say


def check(report: Report) -> Iterator[Finding]:
    category, hint = report.category, report.event.category
    if category is None:
        return
    if report.event.has_placings and category.scoring != Category.Scoring.PLACINGS:
        hint = "multiplayer"
    elif hint in ("", category.slug, category.scoring):
        return
    if hint != "standard" or Category.objects.filter(slug=hint).exists():
        cause = say(
            "The file says that these are {hint} games, but they will be rated as {category}. "
            "Check the category.",
            hint=hint,
            category=category.name,
        )
        yield Finding(Grade.WARNING, cause)
