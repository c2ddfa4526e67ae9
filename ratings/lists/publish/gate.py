"""What keeps a list from being published without an officer's look."""

from django.db.models import Max

from ratings.lists.dates import was_ever_rated
from ratings.lists.models import Edition
from ratings.lists.periods import games_due, games_rated
from ratings.lists.whole_events import rated_whole
from ratings.tournaments.models import Report
from ratings.words import Message, say

LARGEST_MEAN_CHANGE = 25
FEW_PLAYERS = 30
LARGEST_MEAN_CHANGE_OF_FEW = 100


def serious_findings(edition: Edition) -> list[Message]:
    """Return what an officer must see first.

    The mean is of those rated on both lists, so that people coming and going do not move it.
    """
    totals = edition.totals
    findings = []
    if _is_first_with_nobody_rated(edition):
        findings.append(
            say(
                "Nobody is rated on this first list. If you have ratings, open the list with "
                "them: import the members, and give this list and the date of their ratings "
                "(import_players FILE --list {slug} --date DATE).",
                slug=edition.rating_date.rating_list.slug,
            )
        )
    if not totals["games"] and not edition.is_opening:
        findings.append(say("The period has no games."))
    few = totals["compared"] < FEW_PLAYERS
    if abs(totals["mean_change"] or 0) > (
        LARGEST_MEAN_CHANGE_OF_FEW if few else LARGEST_MEAN_CHANGE
    ):
        points = f"{totals['mean_change']:+}"
        findings.append(say("The mean rating jumps by {points} points.", points=points))
    return findings + _events_in_part(edition)


def _is_first_with_nobody_rated(edition: Edition) -> bool:
    """Once an officer has let one through, everyone really starts unrated."""
    rating_date = edition.rating_date
    periods = Edition.objects.of(rating_date.rating_list).current().filter(is_opening=False)
    return not (
        edition.totals["rated"]
        or periods.filter(rating_date__date__lt=rating_date.date).exists()
        or was_ever_rated(rating_date.rating_list)
    )


def _events_in_part(edition: Edition) -> list[Message]:
    """Name the events that are rated whole, while a report with more of their games waits."""
    rating_date, rules = edition.rating_date, edition.rules()
    waiting = Report.objects.filter(state=Report.State.WAITING)
    if not rules.whole_event_days or not waiting.exists():
        return []
    if edition.published_at:
        games = games_rated(rating_date)
    else:
        games = games_due(rating_date.rating_list, rating_date.date)
    games = games.filter(rated_whole(rules), tournament__in=waiting.values("tournament"))
    last_days = dict(games.values_list("tournament").annotate(Max("day")))
    reports = waiting.filter(tournament__in=last_days).order_by("tournament")
    names = {
        key: name
        for key, name, partial, end in reports.values_list(
            "tournament", "tournament__name", "partial", "end"
        )
        if partial or (end and end > last_days[key])
    }
    return [
        say("“{name}” is rated whole, but a further report of it waits for review.", name=name)
        for name in names.values()
    ]
