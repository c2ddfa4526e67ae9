"""Follow merges: from a merged record to its survivor, and back. Merges can form chains."""

from collections.abc import Collection, Iterable

from ratings.base.bulk import rows_where
from ratings.base.remembering import remembered
from ratings.players.models import Player


def survivor_ids(player_ids: Iterable[int]) -> dict[int, int]:
    """Map the merged records among these ids to the ids of their survivors."""
    rows = rows_where(Player.objects.values_list("id", "merged_into"), "id", set(player_ids))
    merges = {record: player for record, player in rows if player}
    onward = survivor_ids(merges.values()) if merges else {}
    return {record: onward.get(player, player) for record, player in merges.items()}


def surviving(player: Player) -> Player:
    """Return the record that this one was merged into, or the player if it is not merged."""
    if not (merged_into := player.merged_into_id):
        return player
    return Player.objects.get(pk=survivor_ids([merged_into]).get(merged_into, merged_into))


def final_merges(survivors: Collection[int] | None = None) -> dict[int, int]:
    """Map every merged record to its survivor, or only those of `survivors`, in one query."""
    merges = _all_merges()
    if survivors is None:
        return merges
    return {record: player for record, player in merges.items() if player in survivors}


@remembered
def _all_merges() -> dict[int, int]:
    merged = Player.objects.filter(merged_into__gt=0)
    # Sorted here, since SQLite would read every player to give them in order.
    merges = dict(sorted(merged.values_list("id", "merged_into")))
    for record in merges:
        while merges[record] in merges:
            merges[record] = merges[merges[record]]
    return merges


def with_merged(player_ids: Iterable[int]) -> set[int]:
    """Return these ids, and those of all records that were merged into them."""
    found: set[int] = set()
    latest = set(player_ids)
    while latest:
        found |= latest
        merged = rows_where(Player.objects.values_list("pk", flat=True), "merged_into", latest)
        latest = set(merged) - found
    return found


@remembered
def records_of(player: Player) -> set[int]:
    return with_merged([player.pk])
