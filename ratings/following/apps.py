from django.apps import AppConfig
from django.db.models.signals import post_save


class FollowingConfig(AppConfig):
    name = "ratings.following"

    def ready(self) -> None:
        # These import models, which are not loaded before now.
        from ratings.base.changes import change_recorded
        from ratings.following.hiding import blot_unsent_mail, end_if_hidden
        from ratings.players.models import Player

        post_save.connect(end_if_hidden, sender=Player)
        change_recorded.connect(blot_unsent_mail)
