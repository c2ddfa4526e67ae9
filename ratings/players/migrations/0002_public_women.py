from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("erased", False), ("hidden", False), ("sex", "F")),
                fields=["id", "birth_year"],
                name="public_women",
            ),
        ),
    ]
