"""Store jobs under their registered names, where release 1.0.0 stored their functions' paths."""

from typing import Any

from django.db import migrations

NAMES = {
    "ratings.desk.admin.lab.jobs.replay": "lab.replay",
    "ratings.desk.admin.lab.jobs.health": "lab.health",
    "ratings.desk.admin.lab.jobs.moving_in": "lab.moving_in",
    "ratings.desk.admin.lab.jobs.fit": "lab.fit",
    "ratings.desk.correction_jobs.check": "corrections.check",
    "ratings.desk.correction_jobs.renew": "corrections.renew_conversions",
    "ratings.desk.correction_jobs.publish": "corrections.publish",
    "ratings.desk.correction_jobs.verify_editions": "editions.verify",
    "ratings.desk.import_jobs.preview_import": "members.preview_import",
    "ratings.desk.import_jobs.store_import": "members.store_import",
    "ratings.desk.list_jobs.draft": "lists.compute_draft",
    "ratings.desk.list_jobs.approve": "lists.approve",
    "ratings.desk.list_jobs.preview_rules": "lists.preview_rules",
    "ratings.desk.list_jobs.store_rules": "lists.store_rules",
    "ratings.desk.list_jobs.adjust_from_file": "lists.adjust_from_file",
    "ratings.desk.list_jobs.rate_late_games": "lists.rate_late_games",
    "ratings.desk.member_jobs.find_duplicates": "members.find_duplicates",
    "ratings.desk.member_jobs.erase": "members.erase",
    "ratings.desk.review_jobs.accept": "reports.accept",
    "ratings.desk.review_jobs.accept_clean": "reports.accept_clean",
    "ratings.desk.review_jobs.count_for_fees": "fees.count",
    "ratings.organisers.uploads.read_upload": "reports.read_upload",
    "ratings.public.downloads.keeping.build_file": "downloads.build_file",
}


def rename_jobs(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("base", "Job").objects
    for path, name in NAMES.items():
        jobs.filter(task=path).update(task=name)


class Migration(migrations.Migration):
    # The migration of the lists still finds the last check for corrections by its path.
    dependencies = [("base", "0001_initial"), ("lists", "0004_marks_from_the_log")]

    operations = [migrations.RunPython(rename_jobs)]
