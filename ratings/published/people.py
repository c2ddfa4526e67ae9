"""Looks up the public names for the ids in sheets and games."""

from collections.abc import Iterable

from django.db.models import QuerySet

from ratings.base.bulk import batches, rows_where
from ratings.players.merged_records import survivor_ids
from ratings.players.models import Player
from ratings.players.privacy import SHOWN_FIELDS, Shown, anonymous, hidden_among, shown_values
from ratings.tournaments.models import Participant


def shown_players(ids: Iterable[int]) -> dict[int, Shown]:
    """Return how to show each player id. A merged record is shown as the surviving player."""
    rows = Player.objects.values_list("pk", "merged_into", *SHOWN_FIELDS)
    shown, merged = {}, []
    for player_id, merged_into, *values in rows_where(rows, "pk", set(ids)):
        shown[player_id] = shown_values(tuple(values))
        if merged_into:
            merged.append(player_id)
    merges = survivor_ids(merged)
    survivors = shown_players(merges.values()) if merges else {}
    return shown | {record: survivors[player] for record, player in merges.items()}


def shown_participants(participants: QuerySet[Participant]) -> dict[int, Shown]:
    """Return how to show each participant. Only a guest goes by the name in the report."""
    rows = list(participants.values_list("pk", "player", "name", "fide_id"))
    players = shown_players(player for _pk, player, *_ in rows if player)
    guests = {pk: (name, fide_id) for pk, player, name, fide_id in rows if name and not player}
    hidden = hidden_among(guests.values())
    named = {pk: Shown(guest[0]) for pk, guest in guests.items() if guest not in hidden}
    return {
        pk: players[player] if player else named.get(pk) or anonymous() for pk, player, *_ in rows
    }


def shown_opponents(ids: Iterable[int]) -> dict[int, Shown]:
    """Return how to show a sheet's opponents. A guest is encoded as `-participant_id`."""
    wanted = set(ids)
    shown = shown_players(pk for pk in wanted if pk > 0)
    for batch in batches(-pk for pk in wanted if pk < 0):
        guests = shown_participants(Participant.objects.filter(pk__in=batch))
        shown |= {-pk: guest for pk, guest in guests.items()}
    return shown
