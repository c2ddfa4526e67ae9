"""Names for the keys that sheets and games hold."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext

from ratings.base.bulk import batches, rows_where
from ratings.players.merged_records import survivor_ids
from ratings.players.models import Player
from ratings.players.privacy import SHOWN_FIELDS, Shown, anonymous, hidden_among, shown_values
from ratings.tournaments.models import Participant


def shown_players(keys: Iterable[int]) -> dict[int, Shown]:
    """A merged record is shown as the player who has it now."""
    rows = Player.objects.values_list("pk", "merged_into", *SHOWN_FIELDS)
    shown, merged = {}, []
    for player_id, merged_into, *values in rows_where(rows, "pk", set(keys)):
        shown[player_id] = shown_values(tuple(values))
        if merged_into:
            merged.append(player_id)
    merges = survivor_ids(merged)
    survivors = shown_players(merges.values()) if merges else {}
    return shown | {record: survivors[player] for record, player in merges.items()}


def shown_participants(participants: QuerySet[Participant]) -> dict[int, Shown]:
    """Only a guest goes by the name in the report. Like the anonymous, they have no id."""
    rows = list(participants.values_list("pk", "player", "name"))
    players = shown_players(player for _key, player, _name in rows if player)
    guests = {name: Shown(name or gettext("Guest")) for _key, player, name in rows if not player}
    guests |= dict.fromkeys(hidden_among(guests), anonymous())
    return {key: players[player] if player else guests[name] for key, player, name in rows}


def shown_opponents(keys: Iterable[int]) -> dict[int, Shown]:
    """For a sheet's keys: a player's, or minus a participant's."""
    wanted = set(keys)
    shown = shown_players(key for key in wanted if key > 0)
    for batch in batches(-key for key in wanted if key < 0):
        guests = shown_participants(Participant.objects.filter(pk__in=batch))
        shown |= {-key: guest for key, guest in guests.items()}
    return shown
