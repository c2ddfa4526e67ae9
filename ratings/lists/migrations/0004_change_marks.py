import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("base", "0001_initial"),
        ("lists", "0003_missed_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="listrules",
            name="chosen",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.CreateModel(
            name="ChangeMark",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                (
                    "cause",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="base.change",
                    ),
                ),
                (
                    "rating_list",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="lists.ratinglist",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
