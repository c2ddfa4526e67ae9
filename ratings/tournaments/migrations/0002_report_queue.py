import django.db.models.deletion
import django.db.models.expressions
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="EarlierResult",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("values", models.JSONField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="played_game_shares_one_point",
        ),
        migrations.RemoveField(
            model_name="dispute",
            name="sender_digest",
        ),
        migrations.AddField(
            model_name="organiser",
            name="note",
            field=models.TextField(
                blank=True, db_default="", default="", verbose_name="what they organise"
            ),
        ),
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
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "white_score__lte",
                        django.db.models.expressions.CombinedExpression(
                            models.Value(2), "-", models.F("black_score")
                        ),
                    ),
                    models.Q(("black_score__lte", 2), ("played", False), ("white_score__lte", 2)),
                    _connector="OR",
                ),
                name="played_game_gives_at_most_one_point",
            ),
        ),
        migrations.AddField(
            model_name="earlierresult",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="earlier_results",
                to="tournaments.game",
            ),
        ),
        migrations.AddField(
            model_name="earlierresult",
            name="report",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="earlier_results",
                to="tournaments.report",
            ),
        ),
    ]
