import django.db.models.expressions
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_queue_the_reports"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="played_game_shares_one_point",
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
    ]
