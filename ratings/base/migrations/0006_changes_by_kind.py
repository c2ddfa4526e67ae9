from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("base", "0005_outbox"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["subject_type", "id"], name="changes_by_kind"),
        ),
    ]
