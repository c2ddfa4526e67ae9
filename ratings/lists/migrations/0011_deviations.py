from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0010_live_rankings"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="deviation",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="rating_fraction",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="volatility",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="liveentry",
            name="deviation",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="pastentry",
            name="deviation",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="pastentry",
            name="rating_fraction",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="pastentry",
            name="volatility",
            field=models.IntegerField(null=True),
        ),
    ]
