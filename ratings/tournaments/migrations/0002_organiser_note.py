from typing import Any

from django.db import migrations, models


def copy_notes_from_the_log(apps: Any, schema_editor: Any) -> None:
    organisers = apps.get_model("tournaments", "Organiser").objects
    asked = apps.get_model("base", "Change").objects.filter(
        subject_type="tournaments.organiser", details__has_key="note"
    )
    for key, details in asked.order_by("-id").values_list("subject_key", "details"):
        organisers.filter(pk=key).update(note=details["note"])


class Migration(migrations.Migration):
    dependencies = [
        ("base", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="organiser",
            name="note",
            field=models.TextField(
                blank=True, db_default="", default="", verbose_name="what they organise"
            ),
        ),
        migrations.RunPython(copy_notes_from_the_log, migrations.RunPython.noop),
    ]
