"""Asking to follow a player, confirming it, and ending it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ratings.base.bulk import batches
from ratings.base.mail import mail, sends_mail
from ratings.base.models import Federation, Mail
from ratings.following.editions import editions_in_force, written
from ratings.following.models import DAYS_TO_CONFIRM, Follow, new_key
from ratings.players.merged_records import records_of, surviving, with_merged
from ratings.players.models import Player
from ratings.web.addresses import site_address
from ratings.web.rate_limit import count_use
from ratings.words import Refusal, say

MOST_FROM_ONE_SENDER, MOST_TO_ONE_ADDRESS, MOST_FROM_EVERYONE = 20, 5, 500


@transaction.atomic
def ask_to_follow(player: Player, email: str, language: str, network: str) -> None:
    """Mail a link to the address. The work is the same whether or not it already follows."""
    if not sends_mail():
        raise Refusal(say("This site sends no mail. Use the news feed instead."))
    email = email.lower()
    count_use("follow", network, MOST_FROM_ONE_SENDER)
    count_use("follow address", _mailbox(email), MOST_TO_ONE_ADDRESS)
    count_use("follow", "everyone", MOST_FROM_EVERYONE)
    Follow.objects.bulk_create(
        [Follow(player=player, email=email, language=language, key=new_key())],
        update_conflicts=True,
        unique_fields=["player", "email"],
        update_fields=["asked_at"],
    )
    follow = Follow.objects.get(player=player, email=email)
    Follow.objects.filter(pk=follow.pk, confirmed_at=None).update(language=language)
    subject = say("Follow {name}?", name=player.name)
    body = say(
        "Someone asked {site} to mail this address when the rating of {name} changes.\n\n"
        "Confirm it within {days} days, or see whether you already follow:\n{address}\n\n"
        "If it was not you, you need not do anything.",
        site=Federation.load(),
        name=player.name,
        days=DAYS_TO_CONFIRM,
        address=site_address("following", follow.key),
    )
    mail([email], subject, body, language, topic=follow.topic)


def _mailbox(email: str) -> str:
    """Drop what many providers ignore, so that a+1@ and a+2@ share one limit."""
    name, _, domain = email.rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"


def confirm_follow(follow: Follow) -> None:
    """Start the mail, with the first change after today's ratings."""
    waiting = Follow.objects.valid().filter(pk=follow.pk, confirmed_at=None)
    waiting.update(confirmed_at=timezone.now(), known_editions=written(editions_in_force()))


def stop_following(follow: Follow) -> None:
    """End it, also where the address follows another record of the same person."""
    records = records_of(surviving(follow.player))
    _delete(Follow.objects.filter(email=follow.email, player__in=records))


def end_follows(player_ids: Iterable[int]) -> None:
    """End all following of these players, and of the records that were merged into them."""
    for batch in batches(with_merged(player_ids)):
        _delete(Follow.objects.filter(player__in=batch))


def clear_lapsed_follows() -> None:
    """Delete the addresses that were not confirmed in time, or whose player is not public."""
    lapsed = Follow.objects.exclude(pk__in=Follow.objects.valid())
    if lapsed.exists():
        _delete(lapsed)


@transaction.atomic
def _delete(follows: QuerySet[Follow]) -> None:
    """Delete the follows with their mail: what waits must not go, and what went has the address."""
    # Locked first, so that mail which is being queued for them is there to delete.
    for batch in batches(follows.select_for_update(of=["self"]).order_by("pk").only("pk")):
        Follow.objects.filter(pk__in=[each.pk for each in batch]).delete()
        Mail.objects.filter(topic__in=[each.topic for each in batch]).delete()
