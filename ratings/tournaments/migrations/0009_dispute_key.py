from typing import Any
from uuid import uuid4

from django.db import migrations, models


def give_each_a_key(apps: Any, schema_editor: Any) -> None:
    disputes = apps.get_model("tournaments", "Dispute").objects.using(
        schema_editor.connection.alias
    )
    for pk in list(disputes.values_list("pk", flat=True)):
        disputes.filter(pk=pk).update(key=uuid4())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_sorts_as")]

    operations = [
        migrations.AddField("dispute", "key", models.UUIDField(editable=False, null=True)),
        migrations.RunPython(give_each_a_key, migrations.RunPython.noop),
        migrations.AlterField(
            "dispute", "key", models.UUIDField(default=uuid4, editable=False, unique=True)
        ),
    ]
