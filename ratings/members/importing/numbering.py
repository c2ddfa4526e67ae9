"""Give the rows of a list of names their member ids."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from ratings.base.bulk import fetch_rows
from ratings.formats.members.row import MemberRow
from ratings.names.folding import fold
from ratings.names.likeness import same_name_keys
from ratings.players.merged_records import survivor_ids
from ratings.players.models import Player
from ratings.players.numbers import next_member_number
from ratings.tournaments.models import Spelling
from ratings.words import Refusal, first_few, say


def with_member_ids(rows: Sequence[MemberRow]) -> Iterator[MemberRow]:
    """Give each row the id of the one player with that name, or else the next free number."""
    keys = [same_name_keys(fold(row.name)) for row in rows]
    named = _players_named(set().union(*keys))
    players = Player.objects.in_bulk(set().union(*named.values()))
    numbers = count(next_member_number())
    lines: dict[int, int | None] = {}
    for row, own in zip(rows, keys, strict=True):
        found = [players[pk] for pk in sorted(set().union(*(named[key] for key in own)))]
        if row.birth_year:
            found = [each for each in found if each.birth_year == row.birth_year] or found
        if len(found) > 1:
            cause = say(
                "Several players are called “{name}”: {ids}. Add a column of ids to the file.",
                name=row.name,
                ids=first_few([each.member_id for each in found]),
            )
            raise Refusal(cause, row.line)
        if not found:
            yield replace(row, member_id=str(next(numbers)))
            continue
        (player,) = found
        if player.pk in lines:
            cause = say(
                "“{name}” and line {other} are both {player}. Remove one of the rows.",
                name=row.name,
                other=lines[player.pk],
                player=player.name,
            )
            raise Refusal(cause, row.line)
        lines[player.pk] = row.line
        # The name only finds the player, so another spelling of it renames nobody.
        yield replace(row, member_id=player.member_id, name=player.name)


def _players_named(wanted: set[str]) -> dict[str, set[int]]:
    """Return player ids by name key, through merges and remembered spellings."""
    names = chain(
        fetch_rows(Player.objects.filter(erased=False).values_list("pk", "folded_name")),
        fetch_rows(Spelling.objects.values_list("player", "name_key")),
    )
    found = [(pk, key) for pk, name in names for key in same_name_keys(name) & wanted]
    survivors = survivor_ids(pk for pk, _ in found)
    named = defaultdict(set)
    for pk, key in found:
        named[key].add(survivors.get(pk, pk))
    return named
