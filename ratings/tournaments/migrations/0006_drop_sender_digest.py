from django.db import migrations


class Migration(migrations.Migration):
    """The rate limit of disputes now uses FormUse, whose rows are deleted after an hour."""

    dependencies = [
        ("tournaments", "0005_penalties"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="dispute",
            name="sender_digest",
        ),
    ]
