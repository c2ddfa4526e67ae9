import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0005_marks_from_the_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="adjustment",
            name="exempts",
            field=models.BooleanField(db_default=False, default=False, editable=False),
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
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversions",
                        to="lists.ratinglist",
                        verbose_name="rating list",
                    ),
                ),
            ],
            options={
                "verbose_name": "conversion",
                "verbose_name_plural": "conversions",
                "default_permissions": (),
            },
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
    ]
