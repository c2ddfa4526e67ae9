from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_names_in_ascii_order"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["federation"], name="players_by_federation"),
        ),
    ]
