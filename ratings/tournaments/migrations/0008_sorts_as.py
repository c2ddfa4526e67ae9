from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_names_in_each_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="sorts_as",
            field=models.TextField(db_default="", default="", editable=False),
        ),
    ]
