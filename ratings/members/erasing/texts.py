"""Blot a name out of every stored text. It walks all models, so a new one is covered too."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from django.apps import apps
from django.db import connection, models
from django.db.models import Model, QuerySet

from ratings.base.models import Change, Job
from ratings.lists.guards import guards_lifted
from ratings.lists.models import Edition
from ratings.members.erasing.mentions import Mentions
from ratings.words import say

SPARED = {
    *("players.player", "players.nameword", "players.club", "players.merge"),
    *("tournaments.participant", "tournaments.spelling", "tournaments.category"),
    "tournaments.earlierresult",
    *("lists.ratinglist", "lists.listrules", "lists.entry", "lists.editionrecord"),
    "lists.pastentry",
    "base.federation",
}
"""Models that hold only figures or other people's names, or that `person.py` empties."""
SPARED_FIELDS = {"task", "by", "options", "legend", "totals"}
LONGEST_CODE = 64
PROSE = ("reason", "void_reason", "remark", "text", "answer", "details", "note")
"""Fields where a surname alone is blotted too. In a tournament's name it may be a town."""
ROWS_AT_ONCE = 100


def blot_everywhere(names: Mentions, in_prose: Mentions, namesakes: list[int]) -> int:
    """Blot all texts, and count them. Jobs do not count: the erasure's own job has the name."""
    count = 0
    _discard_job_results(names)
    ours = (model for model in apps.get_models() if model.__module__.startswith("ratings."))
    unspared = (model for model in ours if model._meta.label_lower not in SPARED)
    # Editions come last, because lifting their guards keeps readers waiting until the commit.
    for model in sorted(unspared, key=lambda model: model is Edition):
        rows = model._default_manager.all()
        if model is Change:
            rows = rows.exclude(subject_type="players.player", subject_key__in=map(str, namesakes))
        for field in _text_fields(model):
            changed = blot_column(rows, field.name, in_prose if field.name in PROSE else names)
            count += 0 if model is Job else changed
    return count


def blot_column(rows: QuerySet[Any], name: str, mentions: Mentions) -> int:
    changed = dict(blotted(rows, name, mentions))
    longest = rows.model._meta.get_field(name).max_length
    # Erasing a name from its reason is the only change ever made to a published edition.
    with guards_lifted(connection) if changed and rows.model is Edition else nullcontext():
        for key, value in changed.items():
            rows.filter(pk=key).update(**{name: value[:longest] if longest else value})
    return len(changed)


def blotted(rows: QuerySet[Any], name: str, mentions: Mentions) -> Iterator[tuple[Any, Any]]:
    """Yield the id and the blotted value of each row that names the person."""
    if not isinstance(rows.model._meta.get_field(name), models.JSONField):
        rows = rows.exclude(**{name: ""})
    for key, value in rows.order_by().values_list("pk", name).iterator(ROWS_AT_ONCE):
        if (new := mentions.blot_json(value)) != value:
            yield key, new


def _discard_job_results(names: Mentions) -> None:
    """Discard whole results that name the person: birth data cannot be found inside them."""
    problem = say("Its result named someone who has since been erased. Start it again.")
    for key in dict(blotted(Job.objects.all(), "result", names)):
        Job.objects.filter(pk=key).update(
            result=None, state=Job.State.REFUSED, problem=problem.to_json()
        )


def _text_fields(model: type[Model]) -> list[Any]:
    return [
        field
        for field in model._meta.concrete_fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and (field.max_length is None or field.max_length > LONGEST_CODE)
        and field.name not in SPARED_FIELDS
    ]
