import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0014_holds"),
        ("public", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="IndexColumn",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(max_length=64)),
                ("name", models.SlugField(db_index=False)),
                ("number_type", models.CharField(max_length=8)),
                ("values", models.JSONField()),
                ("numbers", models.BinaryField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="lists.edition",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
