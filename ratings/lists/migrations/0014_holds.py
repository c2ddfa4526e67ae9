import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0013_checked_uploads"),
    ]

    operations = [
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "rating_list",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="lists.ratinglist",
                    ),
                ),
                ("date", models.DateField()),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("reports_since", models.DateTimeField(null=True)),
                ("told_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "held list",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="ratingdate",
            name="organisers_untold",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="hold_days",
            field=models.PositiveSmallIntegerField(
                db_default=3,
                default=3,
                help_text="While a report that met the deadline waits for review, the list comes out at most this much later. With 0, it comes out on its date without that report.",
                validators=[django.core.validators.MaxValueValidator(6)],
                verbose_name="days that waiting reports hold it",
            ),
        ),
    ]
