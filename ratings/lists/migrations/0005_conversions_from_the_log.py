"""Make rows of the conversions that release 1.0.0 kept as lines in the log.

Each line gives a date's figures, or none once the conversion was withdrawn, and the range of
keys of the adjustments that it added.
"""

from datetime import date, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Exists, Max, OuterRef, TextField
from django.db.models.functions import Cast


def _log_of(apps: Any, rating_list: Any) -> Any:
    lines = apps.get_model("base", "Change").objects.order_by("id")
    return lines.filter(subject_type="lists.ratinglist", subject_key=rating_list.pk)


def make_conversions(apps: Any, schema_editor: Any) -> None:
    for rating_list in apps.get_model("lists", "RatingList").objects.all():
        periods = rating_list.dates.filter(current__is_opening=False)
        last_period = periods.aggregate(last=Max("date"))["last"]
        for change in _log_of(apps, rating_list).filter(details__has_key="line"):
            _replay(rating_list, change.details, last_period)
        for conversion in rating_list.conversions.filter(withdrawn=False):
            _note_exemptions(apps, conversion)
            # A draft has not yet converted the ratings that its games bring.
            rating_list.marks.create(date=(last_period or date.min) + timedelta(days=1))


def _replay(rating_list: Any, details: dict[str, Any], last_period: date | None) -> None:
    day = date.fromisoformat(details["valid_from"])
    in_force = rating_list.conversions.filter(withdrawn=False)
    if not details["line"]:
        in_force.filter(date=day).update(withdrawn=True)
        return
    values = dict(zip(("old", "new", "pivot"), details["line"], strict=True))
    values |= {"reason": details["reason"][:500], "brought_unconverted_until": last_period}
    conversion, _ = in_force.update_or_create(rating_list=rating_list, date=day, defaults=values)
    made = rating_list.adjustments.filter(date=day, id__range=details["adjustments"])
    made.update(conversion=conversion)


def _note_exemptions(apps: Any, conversion: Any) -> None:
    """An officer's withdrawal has a line of its own. It holds unless a later one undid it."""
    by_an_officer = apps.get_model("base", "Change").objects.filter(
        subject_type="lists.adjustment", subject_key=Cast(OuterRef("pk"), TextField())
    )
    later = conversion.adjustments.filter(player=OuterRef("player"), id__gt=OuterRef("id"))
    in_force = conversion.adjustments.filter(player=OuterRef("player"), withdrawn=False)
    withdrawn = conversion.adjustments.filter(withdrawn=True)
    withdrawn.filter(Exists(by_an_officer), ~Exists(later), ~Exists(in_force)).update(exempts=True)


def restore_scoring(apps: Any, schema_editor: Any) -> None:
    """Undo the scoring that a planned or cancelled change of rules gave a category."""
    editions = apps.get_model("lists", "Edition").objects.order_by("rating_date__date")
    for rating_list in apps.get_model("lists", "RatingList").objects.all():
        category = rating_list.category
        last = editions.filter(current_for__rating_list=rating_list, is_opening=False).last()
        if last is None or category.lists.count() > 1:
            continue
        if _log_of(apps, rating_list).filter(details__has_key="rule_set").exists():
            category.scoring = last.legend.get("scoring", "chess")
            category.save(update_fields=["scoring"])


class Migration(migrations.Migration):
    dependencies = [("lists", "0004_marks_from_the_log")]
    operations = [
        migrations.RunPython(make_conversions, migrations.RunPython.noop),
        migrations.RunPython(restore_scoring, migrations.RunPython.noop),
    ]
