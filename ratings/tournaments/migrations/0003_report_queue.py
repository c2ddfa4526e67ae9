import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_organiser_note"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="corrects",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.report",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="first_sequence",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="report",
            name="game_ids",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="report",
            name="is_mended",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="report",
            name="is_returned",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="report",
            name="is_separate",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="report",
            name="left_out_for",
            field=models.ManyToManyField(
                editable=False, related_name="+", to="tournaments.tournament"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="only_adds",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="report",
            name="recovered",
            field=models.CharField(
                blank=True,
                choices=[("upgrade", "Upgrade"), ("copy", "Copy")],
                editable=False,
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="removals",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="report",
            name="turn",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="report",
            name="undo",
            field=models.JSONField(default=dict, editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="report",
            name="game_count",
            field=models.PositiveIntegerField(default=0, editable=False, verbose_name="games"),
        ),
        migrations.AlterField(
            model_name="report",
            name="is_clean",
            field=models.BooleanField(editable=False, null=True, verbose_name="clean"),
        ),
        migrations.AlterField(
            model_name="report",
            name="partial",
            field=models.BooleanField(
                blank=True,
                help_text="It adds to the games sent before, and leaves the others as they are.",
                null=True,
                verbose_name="only a part",
            ),
        ),
        migrations.CreateModel(
            name="EarlierResult",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("values", models.JSONField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_results",
                        to="tournaments.game",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="earlier_results",
                        to="tournaments.report",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
