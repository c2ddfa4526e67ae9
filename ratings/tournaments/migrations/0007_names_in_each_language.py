from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_participant_particulars"),
    ]

    operations = [
        migrations.AddField(
            model_name="category",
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
            model_name="category",
            name="name_fr",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=100, verbose_name="name in French"
            ),
        ),
        migrations.AddField(
            model_name="category",
            name="name_nl",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=100, verbose_name="name in Dutch"
            ),
        ),
    ]
