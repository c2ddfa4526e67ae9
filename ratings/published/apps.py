from django.apps import AppConfig


class PublishedConfig(AppConfig):
    name = "ratings.published"
    label = "public"  # Stored in table names, backups and permissions.
