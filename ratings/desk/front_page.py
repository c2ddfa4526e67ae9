"""What the desk's front page shows: all that waits for staff."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from ratings.base.mail.queueing import staff_addresses
from ratings.base.mail.upkeep import unsent_counts
from ratings.base.models import LastRun
from ratings.desk.backups import backups_now
from ratings.desk.first_steps import first_steps
from ratings.desk.pending_corrections import correction_status
from ratings.lists.dates import next_date
from ratings.lists.deadlines import deadline_of
from ratings.lists.holds.clock import published_too_early
from ratings.lists.holds.holding import hold_of
from ratings.lists.holds.waiting_reports import WaitingReport, waiting_reports
from ratings.lists.in_force import latest_edition, was_ever_rated
from ratings.lists.models import Edition, RatingList
from ratings.lists.openings import first_day_rated
from ratings.lists.publish.due import standard_list_behind
from ratings.lists.publish.gate import serious_findings
from ratings.lists.publish.last_run import current_notes
from ratings.lists.publish.missed_games import earlier_games
from ratings.lists.settings.conversions import conversion_on
from ratings.reports.verdicts import renew_verdicts
from ratings.tournaments.announcing import overdue_tournaments
from ratings.tournaments.models import Dispute, Game, Organiser, Report
from ratings.words import Message

SHOWN = 6
JOB_IS_LATE = timedelta(hours=1)


@dataclass(frozen=True)
class ComingList:
    """A list's next rating date."""

    rating_list: RatingList
    day: date
    deadline: datetime | None
    latest: Edition | None
    draft: Edition | None
    held: bool
    """The scheduled job had a serious finding, so the list waits for approval."""
    dates_behind: int
    """Rating dates that have come, and are not published."""
    new_rules: bool

    @property
    def left_to_an_officer(self) -> bool:
        return self.day < self.rating_list.automatic_from

    @property
    def catches_up(self) -> bool:
        return self.rating_list.catches_up(self.day, self.deadline)

    @property
    def is_ahead(self) -> bool:
        return self.day > timezone.localdate()

    @property
    def deadline_passed(self) -> bool:
        return self.deadline is None or self.deadline < timezone.now()

    @property
    def waits_for_deadline(self) -> bool:
        return not self.deadline_passed and timezone.localdate(self.deadline) >= self.day

    @cached_property
    def findings(self) -> list[Message]:
        return serious_findings(self.draft) if self.draft else []

    @cached_property
    def reports(self) -> list[WaitingReport]:
        """The reports that met this date's deadline, and wait for review."""
        return waiting_reports(self.rating_list, self.day)

    @cached_property
    def held_for_reports_until(self) -> date | None:
        hold = None if self.held else hold_of(self.rating_list, self.day)
        return hold.release_day() if hold and self.reports else None

    @cached_property
    def standard_list_behind(self) -> RatingList | None:
        return standard_list_behind(self.rating_list, self.day)

    @cached_property
    def can_be_opened(self) -> bool:
        return not was_ever_rated(self.rating_list)

    @cached_property
    def first_day(self) -> date | None:
        """Return the day from which the list rates games, if any game on record is older."""
        day = first_day_rated(self.rating_list)
        # The first query uses an index. For the second, SQLite scans the category's games.
        older = (
            Game.objects.filter(day__lt=day).exists() and earlier_games(self.rating_list).exists()
        )
        return day if older else None


def coming(rating_list: RatingList) -> ComingList:
    day, today = next_date(rating_list), timezone.localdate()
    held = rating_list.dates.filter(date=day).values_list("held_because", flat=True).first()
    drafts = Edition.objects.of(rating_list).filter(published_at=None, rating_date__date=day)
    return ComingList(
        rating_list,
        day,
        deadline_of(rating_list, day),
        latest_edition(rating_list),
        drafts.select_related("rating_date__rating_list").first(),
        bool(held),
        0
        if rating_list.is_continuous
        else len(list(rating_list.calendar.between(day - timedelta(days=1), today))),
        _has_new_rules(rating_list, day),
    )


def _has_new_rules(rating_list: RatingList, day: date) -> bool:
    """Tell whether the rules or the scale really change on that date."""
    rules = rating_list.rules.filter(valid_from=day).first()
    return rules is not None and (
        rules.make() != rating_list.rules_on(day - timedelta(days=1))
        or conversion_on(rating_list, day) is not None
    )


def front_page(user: User) -> dict[str, Any]:
    context: dict[str, Any] = {}
    if user.has_perm("lists.view_edition"):
        lists = [coming(each) for each in RatingList.objects.all()]
        last_run = LastRun.objects.first()
        context |= {
            "lists": lists,
            "too_early": published_too_early(),
            "corrections": correction_status(),
            "backups": backups_now(),
            "last_run": last_run,
            "job_notes": last_run and current_notes(last_run),
            "job_is_late": last_run and abs(timezone.now() - last_run.at) > JOB_IS_LATE,
        }
        if user.has_perm("lists.change_ratinglist"):
            context |= first_steps(user)
    if user.has_perm("tournaments.view_report"):
        context |= _waiting()
    if user.has_perm("base.view_mail") and any((counts := unsent_counts()).values()):
        context["outbox"] = counts | {"no_staff_address": not staff_addresses()}
    return context


def _waiting() -> dict[str, Any]:
    renew_verdicts()
    reports = Report.objects.filter(state=Report.State.WAITING)
    disputes = Dispute.objects.filter(answered_at=None)
    return {
        "waiting": reports.aggregate(
            count=Count("id"),
            clean=Count("id", filter=Q(is_clean=True)),
            unchecked=Count("id", filter=Q(is_clean=None)),
            recovered=Count("id", filter=~Q(recovered="")),
            doubts=Sum("doubt_count", default=0),
        ),
        "reports": reports.order_by(
            "-recovered", F("is_clean").asc(nulls_first=True), "received_at"
        )[:SHOWN],
        "dispute_count": disputes.count(),
        "disputes": disputes.select_related("game__tournament").order_by("id")[:SHOWN],
        "overdue_count": overdue_tournaments().count(),
        "overdue": overdue_tournaments().select_related("organiser__user").order_by("end")[:SHOWN],
        "applicants": Organiser.objects.filter(approved=False).count(),
    }
