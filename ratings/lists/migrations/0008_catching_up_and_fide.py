from datetime import datetime, time
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def date_the_lists(apps: Any, schema_editor: Any) -> None:
    """Take when each list was made and opened from its first automatic day and its editions."""
    editions = apps.get_model("lists", "Edition").objects.exclude(published_at=None)
    for rating_list in apps.get_model("lists", "RatingList").objects.all():
        own = editions.filter(rating_date__rating_list=rating_list).order_by("pk")
        published = own.values_list("published_at", flat=True)
        zone = timezone.get_default_timezone()
        automatic = datetime.combine(rating_list.automatic_from, time.min, zone)
        rating_list.created_at = min(rating_list.created_at, automatic, *published[:1])
        opening = own.filter(is_opening=True).values_list("rating_date", flat=True).last()
        rating_list.opened_at = published.filter(is_opening=True, rating_date=opening).first()
        rating_list.save(update_fields=["created_at", "opened_at"])


class Migration(migrations.Migration):
    dependencies = [("lists", "0007_continuous_lists")]

    operations = [
        migrations.AddField(
            model_name="ratinglist",
            name="fide_for_foreign",
            field=models.BooleanField(
                default=False,
                help_text="On each list they get their latest FIDE rating, if they have one. "
                "Published lists stay as they are.",
                verbose_name="FIDE ratings for members who play for another country",
            ),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="created_at",
            field=models.DateTimeField(default=timezone.now, editable=False),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="opened_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.RunPython(date_the_lists, migrations.RunPython.noop),
    ]
