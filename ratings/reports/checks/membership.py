"""The players in a report who were not a member on a day that they played."""

from collections import defaultdict
from collections.abc import Iterator

from ratings.base.bulk import rows_where
from ratings.formats.findings import Finding, Grade
from ratings.lists.non_members import with_first_days
from ratings.players.models import Player
from ratings.players.privacy import is_public
from ratings.reports.review import Review
from ratings.words import say


def check(review: Review) -> Iterator[Finding]:
    """Name them in a note: it is for the treasurer, and no reason to keep the report waiting."""
    if not (entrants := _not_members(review)):
        return
    players = {review.matches[at].key: review.event.entrants[at] for at in entrants}
    public = Player.objects.filter(is_public()).values_list("pk", "name")
    on_record = dict(rows_where(public, "pk", players))
    names = [each.name or on_record.get(pk) or each.label for pk, each in players.items()]
    cause = say(
        "Not a member on the day of play: {count} ({names}).",
        count=len(names),
        names="; ".join(names),
    )
    yield Finding(Grade.NOTE, cause)


def _not_members(review: Review) -> list[int]:
    """Return the entrants who are on record, but had no membership on a day of theirs."""
    keys = [match.key for match in review.matches]
    spans = defaultdict(list)
    stored = with_first_days().values_list("player", "first_day", "end")
    for pk, start, end in rows_where(stored, "player", set(filter(None, keys))):
        spans[pk].append((start, end))
    days = {
        (at, pairing.day or review.end)
        for pairing in review.event.pairings
        if pairing.played
        for at in (pairing.white, pairing.black)
        if keys[at]
    }
    return sorted(
        {
            at
            for at, day in days
            if not any((start or day) <= day <= (end or day) for start, end in spans[keys[at]])
        }
    )
