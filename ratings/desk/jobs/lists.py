"""Long work on one list, as jobs."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from ratings.base.jobs import job_task
from ratings.base.layouts import AS_REMEMBERED, read_with_layout
from ratings.base.models import Job, Upload, UploadLayout
from ratings.desk.jobs.corrections import finished
from ratings.desk.kit.pages import url_of
from ratings.engine.registry import make_rules
from ratings.formats.adjustments_table import read_adjustments
from ratings.formats.parsing.table_layout import ColumnsNeeded
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.dates import is_published
from ratings.lists.finding import list_named
from ratings.lists.publish.drafts import approve_draft, compute_draft, edition_seen
from ratings.lists.publish.editions import announcement
from ratings.lists.publish.late_games import leave_for_next_list, rate_in_own_period
from ratings.lists.publish.missed_games import Selection, leave_out_games, rate_missed_games
from ratings.lists.settings.adjusting import adjust_many
from ratings.lists.settings.rule_change import change_rules
from ratings.lists.settings.rule_effect import effect_of
from ratings.lists.settings.unlikely_adjustments import unlikely_adjustments
from ratings.words import joined, say

MOST_DOUBTS = 300


@job_task("lists.compute_draft")
def make_draft(job: Job, slug: str) -> dict[str, Any]:
    rating_list = list_named(slug)
    compute_draft(rating_list)
    return {"url": url_of(rating_list, "draft")}


@job_task("lists.approve")
def approve_list(job: Job, slug: str, day: str, digest: str) -> dict[str, Any]:
    rating_list, rating_date = list_named(slug), date.fromisoformat(day)
    seen = edition_seen(rating_list, rating_date, digest)
    if seen.published_at:
        message = say("{list} of {day} was already published.", list=rating_list, day=rating_date)
    else:
        message = announcement(approve_draft(seen, job.started_by))
    if rating_date > timezone.localdate():
        message = say(
            "{published} It becomes official on {day}.", published=message, day=rating_date
        )
    return finished(job, message, reverse("admin:index"))


@job_task("lists.preview_rules")
def preview_rules(
    job: Job, slug: str, day: str, rules: str, options: dict[str, Any], **conversion: Any
) -> dict[str, Any]:
    rating_list, first = list_named(slug), date.fromisoformat(day)
    effect = effect_of(rating_list, make_rules(rules, options), first, _line(**conversion))
    tallies = [tally for tally in (effect.last, effect.unconverted, effect.converted) if tally]
    return {
        "url": reverse("admin:lists_ratinglist_rules_effect", args=[rating_list.pk, job.pk]),
        "tallies": [tally._asdict() for tally in tallies],
        # PostgreSQL does not keep the order of a JSON object's keys.
        "classes": list(dict.fromkeys(name for tally in tallies for name in tally.classes)),
        "line": effect.line and effect.line.figures,
        "guests": effect.line.guests if effect.line else conversion.get("guests", True),
    }


@job_task("lists.store_rules")
def store_rules(
    job: Job,
    slug: str,
    day: str,
    rules: str,
    options: dict[str, Any],
    reason: str,
    **conversion: Any,
) -> dict[str, Any]:
    rating_list, first = list_named(slug), date.fromisoformat(day)
    chosen, line = make_rules(rules, options), _line(**conversion)
    count = change_rules(rating_list, chosen, first, job.started_by, line, reason)
    message = say("The new rules apply from {day}. No rating is converted.", day=first)
    if line:
        message = say(
            "The new rules apply from {day}. A rating of {old} becomes {new}, and nothing changes "
            "from {pivot}. Ratings converted: {count}.",
            day=first,
            count=count,
            **dict(zip(("old", "new", "pivot"), line.figures, strict=True)),
        )
    return finished(job, message, url_of(rating_list), is_published(rating_list, first))


def _line(line: list[int] | None, guests: bool = True) -> ConversionLine | None:
    if not line:
        return None
    old, new, pivot = line
    return ConversionLine(old, new, pivot, guests)


@job_task("lists.adjust_from_file")
def adjust_from_file(
    job: Job, slug: str, day: str, upload: int, meant: Sequence[int] = ()
) -> dict[str, Any]:
    """Store the file's rows, or ask about unlikely ratings. `meant` lists confirmed lines."""
    rating_list, rating_date = list_named(slug), date.fromisoformat(day)
    file, limits = Upload.objects.get(pk=upload), settings.UPLOAD_LIMITS
    try:
        rows, findings = read_with_layout(
            file,
            "adjustments",
            lambda data, layout: read_adjustments(data, limits, layout),
            limits,
            recall=not meant,
        )
    except ColumnsNeeded:
        return {"url": reverse("admin:lists_adjustment_columns", args=[job.pk])}
    job.progress(1, 2)
    doubts = unlikely_adjustments(rating_list, rating_date, rows, findings)
    if {doubt.line for doubt in doubts}.difference(meant):
        return {
            "url": reverse("admin:lists_adjustment_unlikely", args=[job.pk]),
            "lines": [doubt.line for doubt in doubts],
            "doubts": [doubt.message.to_json() for doubt in doubts[:MOST_DOUBTS]],
        }
    count = adjust_many(rating_list, rating_date, rows, job.started_by)
    message = say(
        "Adjustments made: {count}. There already: {known}.", count=count, known=len(rows) - count
    )
    for finding in findings:
        message = joined(message, finding.message)
    if UploadLayout.objects.filter(upload=upload, remembered=True).exists():
        message = joined(message, AS_REMEMBERED)
    url = reverse("admin:lists_adjustment_changelist")
    return finished(job, message, url, count > 0 and is_published(rating_list, rating_date))


@job_task("lists.rate_late_games")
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


@job_task("lists.leave_late_games")
def leave_late_games(job: Job, slug: str, tournaments: list[int]) -> dict[str, Any]:
    rating_list = list_named(slug)
    count = leave_for_next_list(rating_list, tournaments, job.started_by)
    message = say("Late games left for the next list after all: {count}.", count=count)
    if not count:
        message = say("Nothing changed: none of those games waits for a correction any more.")
    return finished(job, message, url_of(rating_list, "late"), count > 0)


@job_task("lists.choose_earlier_games")
def choose_earlier_games(job: Job, slug: str, rate: bool, **ticked: Any) -> dict[str, Any]:
    rating_list = list_named(slug)
    choose = rate_missed_games if rate else leave_out_games
    result = choose(rating_list, Selection(**ticked), job.started_by)
    return finished(job, result.message, url_of(rating_list, "earlier"), result.corrects)
