"""The records that have been merged into a player's."""

from collections.abc import Iterable

from ratings.base.bulk import batches
from ratings.players.models import Player


def with_merged(keys: Iterable[int]) -> set[int]:
    """These keys, and those of the records merged into them, also by way of another."""
    found: set[int] = set()
    latest = set(keys)
    while latest:
        found |= latest
        merged = (Player.objects.filter(merged_into__in=batch) for batch in batches(latest))
        latest = {key for rows in merged for key in rows.values_list("pk", flat=True)} - found
    return found


def records_of(player: Player) -> set[int]:
    return with_merged([player.pk])
