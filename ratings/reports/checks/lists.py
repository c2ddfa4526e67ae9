"""Findings about the lists that would rate a report."""

from collections.abc import Iterator
from datetime import date

from ratings.formats.findings import Finding, Grade
from ratings.lists.models import Edition, RatingList
from ratings.reports.review import Review
from ratings.words import say


def check(found: Review, lists: list[RatingList]) -> Iterator[Finding]:
    if not lists:
        cause = say("No list rates this category, so no rating will change. Check the category.")
        yield Finding(Grade.WARNING, cause)
    skipped = found.left_out | found.version.kept.keys()
    new = [
        (each.day or found.end, each.line)
        for at, each in enumerate(found.event.pairings)
        if each.played and at not in skipped
    ]
    for rating_list in lists:
        openings = Edition.objects.of(rating_list).current().filter(is_opening=True)
        opening = openings.values_list("rating_date__date", flat=True).first()
        first_rated = rating_list.games_from or date.min
        if never := [line for day, line in new if day < first_rated]:
            cause = say(
                "Games from before {day}, which {list} does not rate: {count}.",
                day=first_rated,
                list=rating_list.name,
                count=len(never),
            )
            yield Finding(Grade.WARNING, cause, never[0])
        if old := [line for day, line in new if first_rated <= day < (opening or date.min)]:
            cause = say(
                "Games from before {day}, when {list} opened: {count}. "
                "They may have been rated already, so check that they are new.",
                day=opening,
                list=rating_list.name,
                count=len(old),
            )
            yield Finding(Grade.WARNING, cause, old[0])
