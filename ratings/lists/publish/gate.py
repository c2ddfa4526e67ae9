"""The gate: checks that hold a list back until an officer has looked at it."""

from datetime import date

from django.db.models import Max
from django.utils import timezone

from ratings.lists.dates import is_published
from ratings.lists.in_force import was_ever_rated
from ratings.lists.models import Edition, RatingList
from ratings.lists.periods import games_due, games_past_deadline, games_rated
from ratings.lists.settings.foreign_members import doubts_about_foreign
from ratings.lists.whole_events import rated_whole
from ratings.tournaments.models import Report
from ratings.words import Message, joined, say

LARGEST_MEAN_CHANGE = 25
FEW_PLAYERS = 30
LARGEST_MEAN_CHANGE_OF_FEW = 100


def serious_findings(edition: Edition) -> list[Message]:
    """Return what an officer must see first.

    The mean is of those rated on both lists, so that people coming and going do not move it.
    """
    totals, rating_list = edition.totals, edition.rating_date.rating_list
    few = totals["compared"] < FEW_PLAYERS
    findings = doubts_about_foreign(rating_list)
    if rating_list.is_continuous:
        # An evening of newcomers, a large swing among a few, and an undone game are all ordinary.
        findings += [] if few else _mean_jump(edition, LARGEST_MEAN_CHANGE)
        return findings + _events_in_part(edition)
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
        is_weekly = rating_list.frequency == RatingList.Frequency.WEEKLY
        empty = [] if is_weekly else [say("The period has no games.")]
        findings += games_not_counted(edition) or empty
    findings += _mean_jump(edition, LARGEST_MEAN_CHANGE_OF_FEW if few else LARGEST_MEAN_CHANGE)
    return findings + _events_in_part(edition)


def _mean_jump(edition: Edition, largest: int) -> list[Message]:
    change = edition.totals["mean_change"] or 0
    finding = say("The mean rating jumps by {points} points.", points=f"{change:+}")
    return [finding] if abs(change) > largest else []


def reasons_to_hold(draft: Edition) -> list[Message]:
    causes = serious_findings(draft)
    if draft.rating_date.rating_list.needs_approval:
        causes.append(say("This list is set to wait for approval."))
    return causes


def games_not_counted(edition: Edition) -> list[Message]:
    """Say which games of the period an edition does not count, and how they can be rated."""
    notes = missed_deadline(edition.rating_date.rating_list, edition.rating_date.date)
    if count := edition.totals.get("too_late"):
        note = say("Games that were reported too late to count: {count}.", count=count)
        remedy = say(
            "To have them rated, put them in their own period under “Late games” "
            "before this list is published."
        )
        notes.append(note if edition.published_at else joined(note, remedy))
    return notes


def missed_deadline(rating_list: RatingList, day: date) -> list[Message]:
    """Say how many accepted games missed a rating date's deadline, if any did."""
    games = games_past_deadline(rating_list, day).filter(played=True)
    received_at = games.aggregate(last=Max("received_at"))["last"]
    if received_at is None:
        return []
    note = say(
        "Accepted games that missed the deadline for {day}, and wait for a later list: {count}.",
        day=day,
        count=games.count_whole(),
    )
    last = timezone.localdate(received_at)
    remedy = say("To rate them on this list, move its deadline to {last}.", last=last)
    if is_published(rating_list, day):
        remedy = say("Once this list is published, “Late games” can put them in their own period.")
    return [joined(note, remedy)]


def _is_first_with_nobody_rated(edition: Edition) -> bool:
    """Tell whether this is the first period, and nobody has ever been rated on the list."""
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
        pk: name
        for pk, name, partial, end in reports.values_list(
            "tournament", "tournament__name", "partial", "end"
        )
        if partial or (end and end > last_days[pk])
    }
    return [
        say("“{name}” is rated whole, but a further report of it waits for review.", name=name)
        for name in names.values()
    ]
