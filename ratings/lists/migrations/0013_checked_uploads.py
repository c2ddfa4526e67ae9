from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0012_names_in_each_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="erasedname",
            name="checked_upload",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
    ]
