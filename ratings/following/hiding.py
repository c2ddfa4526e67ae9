"""What hiding a player does to their followers, and to mail for the public that has not gone."""

from typing import Any

from django.db.models import Model

from ratings.base.remembering import remembering
from ratings.following.follows import end_follows
from ratings.following.letters import blot_unsent_reasons
from ratings.players.models import Player
from ratings.tournaments.disputes import rewrite_unsent_answers


def end_if_hidden(instance: Player, **signal: Any) -> None:
    if instance.hidden or instance.erased:
        end_follows([instance.pk])


def blot_unsent_mail(subject: Model, **signal: Any) -> None:
    """Receives `change_recorded`, which comes when both records of a merge have been saved."""
    if isinstance(subject, Player) and subject.hidden:
        with remembering():
            blot_unsent_reasons(subject)
            rewrite_unsent_answers()
