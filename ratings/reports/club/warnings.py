"""What a club should check in its file before it presses the button."""

from collections.abc import Iterator, Sequence

from django.utils import timezone

from ratings.formats.findings import Finding, Grade
from ratings.reports.club.differing import Comparison
from ratings.reports.review import Review
from ratings.words import N_, first_few, say

IN_THE_FUTURE = N_("Games dated in the future: {count}. Check the dates.")
CONTRADICTED = N_(
    "Games that are on record with another result, which stays: {count}. "
    "To change one, find the game on the desk."
)
SUSPECTED = N_(
    "Games that are added though these players have a like game on record: {count}. "
    "Check that they played again."
)


def warnings_about(reviews: Sequence[Review], compared: Comparison) -> list[Finding]:
    drafts = zip(reviews, compared.settled, strict=True)
    found = [each for review, settled in drafts for each in _of_draft(review, settled)]
    if compared.gone:
        cause = say(
            "Games on record that this file no longer has: {count} ({games}). "
            "They still count, unless you make them void on the desk.",
            count=len(compared.gone),
            games=first_few([f"{game.first.day}: {game}" for game in compared.gone]),
        )
        found.append(Finding(Grade.WARNING, cause))
    return list({str(each): each for each in found}.values())


def _of_draft(review: Review, settled: set[int]) -> Iterator[Finding]:
    yield from (each for each in review.event.findings if each.grade is Grade.WARNING)
    games, today = review.event.pairings, timezone.localdate()
    ahead = [at for at, game in enumerate(games) if (game.day or today) > today]
    yield from review.finding(ahead, IN_THE_FUTURE)
    for overlap in review.overlaps:
        for some, text in ((overlap.contradicted, CONTRADICTED), (overlap.suspected, SUSPECTED)):
            yield from review.finding([at for at in some if at not in settled], text)
