"""Store what release 1.0.0 worked out from the log each time, by its rules."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Min, Q

CHECK = "ratings.desk.correction_jobs.check"
MOST_CHANGES = 200
WAYS_TO_GAMES = {
    "tournaments.game": "pk",
    "tournaments.tournament": "tournament",
    "tournaments.participant": "tournament__participants",
    "tournaments.report": "tournament__reports",
}
MAY_CORRECT = (
    Q(subject_type__in=["tournaments.game", "tournaments.tournament", "tournaments.participant"])
    | Q(subject_type__in=["lists.adjustment", "lists.ratinglist", "players.player"])
    | Q(subject_type="tournaments.report", details__has_key="corrected")
    | Q(subject_type="lists.ratingdate", details__has_key="games")
)
MAY_OUTDATE_A_DRAFT = (
    MAY_CORRECT
    | Q(subject_type="tournaments.report", details__has_key="added")
    | Q(subject_type__in=["lists.ratingdate", "lists.edition"])
)
Period = tuple[int, date, datetime]
"""A list's key, a rating date, and when its current edition was published."""


def note_chosen_rules(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("base", "Change").objects.filter(subject_type="lists.ratinglist")
    keys = set(lines.values_list("subject_key", flat=True)) - {""}
    apps.get_model("lists", "ListRules").objects.filter(rating_list__in=keys).update(chosen=True)


def mark_lists(apps: Any, schema_editor: Any) -> None:
    editions, marks = (apps.get_model("lists", name).objects for name in ("Edition", "ChangeMark"))
    log = apps.get_model("base", "Change").objects.order_by("-id")
    periods = list(
        editions.filter(current_for__isnull=False, is_opening=False)
        .order_by("rating_date__date")
        .values_list("rating_date__rating_list", "rating_date__date", "published_at")
    )
    for draft in editions.filter(published_at=None):
        if cause := log.filter(MAY_OUTDATE_A_DRAFT, at__gt=draft.computed_at).first():
            key = draft.rating_date.rating_list_id
            last = max((day for owner, day, _ in periods if owner == key), default=date.min)
            marks.create(rating_list_id=key, date=last + timedelta(days=1), cause=cause)
    if not periods:
        return
    unchecked = log.filter(MAY_CORRECT, at__gt=min(at for *_, at in periods))
    checks = apps.get_model("base", "Job").objects.filter(task=CHECK, state="done")
    if last_check := checks.order_by("id").last():
        unchecked = unchecked.filter(at__gt=last_check.created_at)
    for change in unchecked[:MOST_CHANGES]:
        touched = _periods_touched(apps, change, periods)
        for key, day in {key: day for key, day, _ in reversed(touched)}.items():
            marks.create(rating_list_id=key, date=day, cause=change)


def _periods_touched(apps: Any, change: Any, periods: list[Period]) -> list[Period]:
    kind, key, details = change.subject_type, change.subject_key, change.details
    if kind in WAYS_TO_GAMES:
        games = apps.get_model("tournaments", "Game").objects.filter(
            **{WAYS_TO_GAMES[kind]: key or 0}
        )
        rated = games.values_list("ratings__rating_list").annotate(
            Min("ratings__rating_date__date")
        )
        first_dates = dict(rated)
    elif kind == "lists.adjustment":
        adjustments = apps.get_model("lists", "Adjustment").objects.filter(pk=key or 0)
        first_dates = dict(adjustments.values_list("rating_list", "date"))
    elif kind == "lists.ratinglist" and "standard_list" not in details.get("values", ()):
        first_dates = {int(key): date.fromisoformat(details.get("valid_from") or str(date.max))}
    else:
        return periods
    return [
        (owner, day, at)
        for owner, day, at in periods
        if first_dates.get(owner, date.max) <= day and at < change.at
    ]


class Migration(migrations.Migration):
    dependencies = [("lists", "0003_conversions_and_marks")]
    operations = [
        migrations.RunPython(note_chosen_rules, migrations.RunPython.noop),
        migrations.RunPython(mark_lists, migrations.RunPython.noop),
    ]
