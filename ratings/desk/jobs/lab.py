"""The lab's jobs. Each ends at the page of the study that it made."""

from dataclasses import replace
from datetime import date
from typing import Any

from django.conf import settings

from ratings.base.jobs import job_task
from ratings.base.models import Job, Upload
from ratings.desk.kit.pages import url_of
from ratings.engine.registry import make_rules
from ratings.lab.document import Document
from ratings.lab.models import Study
from ratings.lab.old_list import read_old_list
from ratings.lab.past import Past
from ratings.lab.search.judging import Judged
from ratings.lab.storing import store_study
from ratings.lab.studies.fit import study_fit
from ratings.lab.studies.health import study_health
from ratings.lab.studies.moving_in import study_moving_in
from ratings.lab.studies.options import subject_of
from ratings.lab.studies.replay import study_replay
from ratings.lab.studies.settings import study_search
from ratings.lists.finding import list_named
from ratings.words import Message, say

Result = dict[str, str]


@job_task("lab.replay")
def run_replay(
    job: Job, slug: str, start: str, rules: str, options: dict[str, Any], beside: list[str]
) -> Result:
    first, proposal = _first_day(start), make_rules(rules, options)
    past = Past.of(list_named(slug), first)
    document = study_replay(past, [proposal, *map(make_rules, beside)], first, job.progress)
    subject = subject_of(past.own_rules()[-1], proposal)
    return _stored(job, Study.Kind.REPLAY, slug, subject, document)


@job_task("lab.search")
def run_search(
    job: Job,
    slug: str,
    rules: str,
    options: dict[str, Any],
    moving: list[str],
    start: str,
    later_from: str,
) -> Result:
    first, starting = _first_day(start), make_rules(rules, options)
    past, split = Past.of(list_named(slug), first), _first_day(later_from) if later_from else None
    judged = Judged.of(past, starting, moving, first, split, progress=job.progress)
    subject = subject_of(starting, judged.found.rules)
    return _stored(job, Study.Kind.SEARCH, slug, subject, study_search(judged))


@job_task("lab.health")
def run_health_check(job: Job, slug: str, start: str) -> Result:
    first = _first_day(start)
    past = Past.of(list_named(slug), first)
    dates = past.dates()
    subject = say("The lists from {first} to {last}", first=max(first, dates[0]), last=dates[-1])
    return _stored(job, Study.Kind.HEALTH, slug, subject, study_health(past, first, job.progress))


@job_task("lab.moving_in")
def run_moving_in(job: Job, slug: str, day: str, upload: int) -> Result:
    file = Upload.objects.get(pk=upload)
    limits = replace(settings.UPLOAD_LIMITS, players=None)
    members = read_old_list(file.read(), file.name, limits)
    past = Past.up_to(list_named(slug), date.fromisoformat(day))
    document = study_moving_in(past, members, job.progress)
    subject = say("The old system's list of {day}", day=day)
    return _stored(job, Study.Kind.MOVING_IN, slug, subject, document)


@job_task("lab.fit")
def run_fit(job: Job, slug: str, day: str, known: dict[str, int], **choices: Any) -> Result:
    anchors = {int(pk): rating for pk, rating in known.items()}
    document = study_fit(list_named(slug), date.fromisoformat(day), known=anchors, **choices)
    subject = say("Opening ratings for {day}", day=day)
    return _stored(job, Study.Kind.FIT, slug, subject, document)


def _first_day(start: str) -> date:
    return date.fromisoformat(start) if start else date.min


def _stored(job: Job, kind: Study.Kind, slug: str, subject: Message, document: Document) -> Result:
    return {"url": url_of(store_study(job, kind, list_named(slug), subject, document))}
