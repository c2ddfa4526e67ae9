from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate, pre_save
from django.utils.translation import gettext_lazy as _

SECTIONS = {
    "lists": _("Lists"),
    "tournaments": _("Tournaments"),
    "players": _("Members"),
    "organisers": _("Organisers"),
    "lab": _("Lab"),
    "base": _("Federation"),
    "auth": _("Accounts"),
}
"""What the desk calls each app, in the order of its menu."""


class DeskConfig(AppConfig):
    name = "ratings.desk"
    default = True

    def ready(self) -> None:
        from ratings.accounts.groups import update_groups
        from ratings.base.changes import change_recorded
        from ratings.base.jobs import jobs_done
        from ratings.desk.jobs.history import delete_unconfirmed_uploads
        from ratings.members.erasing.later_files import clear_report_on_change, prepare_new_file
        from ratings.reports.verdicts import forget_verdicts_on_change

        change_recorded.connect(forget_verdicts_on_change)
        change_recorded.connect(clear_report_on_change)
        pre_save.connect(prepare_new_file, sender=apps.get_model("base.Upload"))
        jobs_done.connect(delete_unconfirmed_uploads)
        for label, name in SECTIONS.items():
            apps.get_app_config(label).verbose_name = name
        # The signal comes once for each app with models. Any one of them will do.
        post_migrate.connect(update_groups, sender=apps.get_app_config("players"))


class DeskAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "ratings.desk.site.DeskSite"
