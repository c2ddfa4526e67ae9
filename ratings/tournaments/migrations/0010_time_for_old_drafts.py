"""Drafts were kept for good until now. A line in the log gives each its full time from here."""

from typing import Any

from django.db import migrations
from django.utils.translation import gettext_noop

NOTE = gettext_noop("From now on, this draft is deleted if it is left unsent for 90 days.")


def start_their_time(apps: Any, schema_editor: Any) -> None:
    log = apps.get_model("base", "Change")
    drafts = apps.get_model("tournaments", "Report").objects.filter(state="draft", received_at=None)
    what = {"template": NOTE, "values": {}}
    log.objects.bulk_create(
        log(subject_type="tournaments.report", subject_key=str(key), what=what)
        for key in drafts.values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_dispute_key"), ("base", "0005_outbox")]

    operations = [migrations.RunPython(start_their_time, migrations.RunPython.noop)]
