from typing import Any

from django.db import migrations


def add_national_list(apps: Any, schema_editor: Any) -> None:
    category = apps.get_model("tournaments", "Category").objects.create(
        slug="standard", name="Standard"
    )
    national = apps.get_model("lists", "RatingList").objects.create(
        slug="national", name="National", category=category
    )
    apps.get_model("lists", "ListRules").objects.create(rating_list=national, rule_set="kbsb")


class Migration(migrations.Migration):
    dependencies = [("lists", "0001_initial")]
    operations = [migrations.RunPython(add_national_list, migrations.RunPython.noop)]
