import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("base", "0001_initial"),
        ("lists", "0002_national_list"),
        ("tournaments", "0002_report_queue"),
    ]

    operations = [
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
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Conversion",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(verbose_name="rating date")),
                ("old", models.PositiveSmallIntegerField()),
                ("new", models.PositiveSmallIntegerField()),
                ("pivot", models.PositiveSmallIntegerField()),
                ("reason", models.CharField(max_length=500, verbose_name="reason")),
                ("converts_guests", models.BooleanField(default=True)),
                ("brought_unconverted_until", models.DateField(null=True)),
                ("withdrawn", models.BooleanField(default=False, verbose_name="withdrawn")),
            ],
            options={
                "verbose_name": "conversion",
                "verbose_name_plural": "conversions",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="MissedGame",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="adjustment",
            name="exempts",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="listrules",
            name="chosen",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="ratedgame",
            name="pending",
            field=models.SmallIntegerField(
                choices=[(0, "Nothing"), (1, "Joining"), (2, "Leaving")],
                db_default=0,
                default=0,
                editable=False,
            ),
        ),
        migrations.AlterField(
            model_name="ratinglist",
            name="games_from",
            field=models.DateField(
                blank=True,
                help_text="Empty: from its opening date. Earlier games stay on record, and are not rated. A game that has been rated stays so.",
                null=True,
                verbose_name="rates games from",
            ),
        ),
        migrations.AddIndex(
            model_name="ratedgame",
            index=models.Index(
                condition=models.Q(("pending__gt", 0)), fields=["rating_list"], name="pending_games"
            ),
        ),
        migrations.AddField(
            model_name="changemark",
            name="cause",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="base.change",
            ),
        ),
        migrations.AddField(
            model_name="changemark",
            name="rating_list",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="marks",
                to="lists.ratinglist",
            ),
        ),
        migrations.AddField(
            model_name="conversion",
            name="rating_list",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="conversions",
                to="lists.ratinglist",
                verbose_name="rating list",
            ),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="conversion",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="adjustments",
                to="lists.conversion",
            ),
        ),
        migrations.AddField(
            model_name="missedgame",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tournaments.game",
            ),
        ),
        migrations.AddField(
            model_name="missedgame",
            name="rating_list",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="missed_games",
                to="lists.ratinglist",
            ),
        ),
        migrations.AddConstraint(
            model_name="conversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn", False)),
                fields=("rating_list", "date"),
                name="one_conversion",
            ),
        ),
        migrations.AddConstraint(
            model_name="conversion",
            constraint=models.CheckConstraint(
                condition=models.Q(("new__lt", models.F("pivot")), ("old__lt", models.F("pivot"))),
                name="conversion_under_pivot",
            ),
        ),
        migrations.AddConstraint(
            model_name="missedgame",
            constraint=models.UniqueConstraint(fields=("game", "rating_list"), name="missed_once"),
        ),
    ]
