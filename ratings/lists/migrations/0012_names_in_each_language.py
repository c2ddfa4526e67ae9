from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0011_deviations"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratinglist",
            name="name_en",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                max_length=100,
                verbose_name="name in English",
            ),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="name_fr",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=100, verbose_name="name in French"
            ),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="name_nl",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=100, verbose_name="name in Dutch"
            ),
        ),
    ]
