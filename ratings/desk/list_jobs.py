"""Long work on one list, as jobs."""

from dataclasses import astuple
from datetime import date
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from ratings.base.models import Job, Upload
from ratings.desk.correction_jobs import finished
from ratings.desk.kit import url_of
from ratings.engine.registry import make_rules
from ratings.formats.adjustments_table import read_adjustments
from ratings.lists.adjusting import adjust_many, is_published
from ratings.lists.dates import list_named
from ratings.lists.drafts import approve_draft, compute_draft, edition_seen
from ratings.lists.editions import announcement
from ratings.lists.late_games import leave_for_next_list, rate_in_own_period
from ratings.lists.missed_games import Selection, leave_out_games, rate_missed_games
from ratings.lists.rule_change import Conversion, change_rules, effect_of
from ratings.words import Message, say


def draft(job: Job, slug: str) -> dict[str, Any]:
    rating_list = list_named(slug)
    compute_draft(rating_list)
    return {"url": url_of(rating_list, "draft")}


def approve(job: Job, slug: str, day: str, digest: str) -> dict[str, Any]:
    rating_list, rating_date = list_named(slug), date.fromisoformat(day)
    seen = edition_seen(rating_list, rating_date, digest)
    if seen.published_at:
        message = say(
            "{list} of {day} was already published.", list=rating_list.name, day=rating_date
        )
    else:
        message = announcement(approve_draft(seen, job.started_by))
    if rating_date > timezone.localdate():
        message = say(
            "{published} It becomes official on {day}.", published=message, day=rating_date
        )
    return finished(job, message, reverse("admin:index"))


def preview_rules(
    job: Job, slug: str, day: str, rules: str, options: dict[str, Any], line: list[int] | None
) -> dict[str, Any]:
    rating_list, conversion = list_named(slug), Conversion(*line) if line else None
    effect = effect_of(rating_list, make_rules(rules, options), date.fromisoformat(day), conversion)
    tallies = [effect.last, effect.unconverted, effect.converted]
    return {
        "url": reverse("admin:lists_ratinglist_rules_effect", args=[rating_list.pk, job.pk]),
        "tallies": [tally._asdict() for tally in tallies if tally],
        # PostgreSQL does not keep the order of a JSON object's keys.
        "classes": list(
            dict.fromkeys(name for tally in tallies if tally for name in tally.classes)
        ),
        "line": effect.conversion and astuple(effect.conversion),
    }


def store_rules(
    job: Job,
    slug: str,
    day: str,
    rules: str,
    options: dict[str, Any],
    line: list[int] | None,
    reason: str,
) -> dict[str, Any]:
    rating_list, first = list_named(slug), date.fromisoformat(day)
    conversion = Conversion(*line) if line else None
    chosen = make_rules(rules, options)
    count = change_rules(rating_list, chosen, first, job.started_by, conversion, reason)
    message = say(
        "The new rules apply from {day}. Ratings converted: {count}.", day=day, count=count
    )
    return finished(job, message, url_of(rating_list), is_published(rating_list, first))


def adjust_from_file(job: Job, slug: str, day: str, upload: int) -> dict[str, Any]:
    rating_list, rating_date = list_named(slug), date.fromisoformat(day)
    content = bytes(Upload.objects.get(pk=upload).content)
    rows, findings = read_adjustments(content, settings.UPLOAD_LIMITS)
    job.progress(1, 2)
    count = adjust_many(rating_list, rating_date, rows, job.started_by)
    message = say(
        "Adjustments made: {count}. There already: {known}.", count=count, known=len(rows) - count
    )
    for finding in findings[:5]:
        message = Message("{first} {next}", {"first": message, "next": finding.message})
    url = reverse("admin:lists_adjustment_changelist")
    return finished(job, message, url, count > 0 and is_published(rating_list, rating_date))


def rate_late_games(job: Job, slug: str, tournaments: list[int]) -> dict[str, Any]:
    rating_list = list_named(slug)
    count = rate_in_own_period(rating_list, job.started_by, tournaments=tournaments)
    message = say(
        "Late games put in their own period: {count}. They count once the correction is published.",
        count=count,
    )
    if not count:
        message = say("Nothing changed: none of those games is late any more.")
    return finished(job, message, url_of(rating_list, "late"), count > 0)


def leave_late_games(job: Job, slug: str, tournaments: list[int]) -> dict[str, Any]:
    rating_list = list_named(slug)
    count = leave_for_next_list(rating_list, tournaments, job.started_by)
    message = say("Late games left for the next list after all: {count}.", count=count)
    if not count:
        message = say("Nothing changed: none of those games waits for a correction any more.")
    return finished(job, message, url_of(rating_list, "late"), count > 0)


def choose_earlier_games(job: Job, slug: str, rate: bool, **ticked: Any) -> dict[str, Any]:
    rating_list = list_named(slug)
    choose = rate_missed_games if rate else leave_out_games
    outcome = choose(rating_list, Selection(**ticked), job.started_by)
    return finished(job, outcome.message, url_of(rating_list, "earlier"), outcome.corrects)
