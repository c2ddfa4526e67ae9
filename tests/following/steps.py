"""What a follower does, and what waits for them in the outbox."""

from datetime import UTC, datetime

import time_machine

from ratings.base.models import Mail
from ratings.following.follows import confirm_follow
from ratings.following.models import Follow, new_key
from ratings.following.telling import tell_followers
from ratings.lists.publish.corrections import publish_corrections

WON, LOST = "Lefèvre, An · 1600 → 1610 (+10)", "Lefèvre, An · 1610 → 1590 (−20)"


def on(month, day, hour=12, minute=0):
    return time_machine.travel(datetime(2024, month, day, hour, minute, tzinfo=UTC))


def follower(player, email="fan@example.org", language="en"):
    follow = Follow.objects.create(player=player, email=email, language=language, key=new_key())
    confirm_follow(follow)
    return follow


def told():
    """Run the chore, and return the subjects of the mail that it queued."""
    before = list(Mail.objects.values_list("pk", flat=True))
    tell_followers()
    new = Mail.objects.exclude(pk__in=before).order_by("pk")
    return list(new.values_list("subject", flat=True))


def correct(pair, score, reason="The result was wrong", rating_list=None):
    pair.game.white_score, pair.game.black_score = score, 2 - score
    pair.game.save()
    return publish_corrections(rating_list or pair.list, reason, None)
