from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lists", "0008_catching_up_and_fide")]

    operations = [
        migrations.RenameModel("ReusedId", "FormerMember"),
        migrations.AddField("pastfile", "pairings", models.PositiveIntegerField(default=0)),
    ]
