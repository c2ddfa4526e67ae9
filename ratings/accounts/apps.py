from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "ratings.accounts"
    label = "organisers"  # Stored in table names, backups and permissions.
