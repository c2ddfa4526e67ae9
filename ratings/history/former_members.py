"""The people on an old list: find each one, or add them as a former member."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from ratings.base.bulk import batches, insert_rows, rows_where, update_rows
from ratings.formats.limits import LONGEST_ID
from ratings.formats.members.row import MemberRow
from ratings.history.outcome import Outcome
from ratings.history.people import People
from ratings.history.sources import Source
from ratings.lists.models import FormerMember, PastGame
from ratings.members.importing.apply import add_players
from ratings.members.importing.known import known_players
from ratings.names.folding import fold, name_key
from ratings.players.models import NameWord, Player
from ratings.players.privacy import hidden_among
from ratings.reports.matching.directory import Directory
from ratings.tournaments.models import Participant
from ratings.words import Refusal, say


class FormerMembers:
    def __init__(self, people: People, outcome: Outcome) -> None:
        self.people, self.outcome = people, outcome
        self._added: set[str] = set()
        """The old ids of those who were added."""

    def players_of(self, rows: Sequence[MemberRow], source: Source) -> list[int]:
        """Return each row's player id."""
        keys = self._by_id(rows) if rows[0].member_id else self._by_name(rows)
        unknown = [row for row, key in zip(rows, keys, strict=True) if key is None]
        added = iter(self._add(unknown, source) if unknown else ())
        players = [key or next(added) for key in keys]
        lines: dict[int, int | None] = {}
        for row, key in zip(rows, players, strict=True):
            if key in lines:
                cause = say("This is the same person as on line {other}.", other=lines[key])
                raise Refusal(cause, row.line)
            lines[key] = row.line
        return players

    def _by_id(self, rows: Sequence[MemberRow]) -> list[int | None]:
        self.people.load(row.member_id for row in rows)
        found = (self.people.named(row.member_id, row.name) for row in rows)
        return [player.id if player else None for player in found]

    def _by_name(self, rows: Sequence[MemberRow]) -> list[int | None]:
        named, erased = (
            Directory().named({fold(row.name) for row in rows}),
            self.people.erased_names,
        )
        keys = []
        for row in rows:
            found = [
                player.key
                for player in named[fold(row.name)]
                if len({row.birth_year, player.birth_year} - {None}) < 2
            ]
            if len(found) > 1:
                cause = say(
                    "Several players are called “{name}”. Add a column of ids.", name=row.name
                )
                raise Refusal(cause, row.line)
            keys.append(found[0] if found else erased.player_of(row.name))
        return keys

    def _add(self, rows: list[MemberRow], source: Source) -> list[int]:
        holders, erased = self.people.holders, self.people.erased_names
        given = (row.fide_id for row in rows if row.fide_id)
        taken = set(rows_where(Player.objects.values_list("fide_id", flat=True), "fide_id", given))
        new = [
            MemberRow(member_id, "")
            if row.name in erased
            else replace(
                row, member_id=member_id, fide_id=None if row.fide_id in taken else row.fide_id
            )
            for row, member_id in zip(rows, self._free_ids(rows), strict=True)
        ]
        hidden = hidden_among((row.name, row.fide_id or "") for row in rows)
        keys = add_players(new)
        added = list(zip(keys, rows, new, strict=True))
        insert_rows(FormerMember, ["player", "member_id"], ((k, r.member_id) for k, r, _ in added))
        update_rows(Player, ["erased"], ((True, key) for key, _, row in added if not row.name))
        hiding = (key for key, row, _ in added if (row.name, row.fide_id or "") in hidden)
        update_rows(Player, ["hidden"], ((True, key) for key in hiding))
        stored = {each.id: each for each in known_players(Player.objects.filter(pk__gte=keys[0]))}
        for key, row, _ in added:
            if others := holders.setdefault(row.member_id, []) if row.member_id else []:
                cause = say(
                    "The id {id} belonged to {name}, and is now someone else's. The first is kept "
                    "apart, as former member {new}. If they are one person, merge them.",
                    id=row.member_id,
                    name=stored[key].name or "…",
                    new=stored[key].member_id,
                )
                self.outcome.note(source, Refusal(cause, row.line).message)
            others.append(stored[key])
        if blanks := sum(not row.name for row in new):
            cause = say("People with an erased name, who stay anonymous: {count}.", count=blanks)
            self.outcome.note(source, cause)
        self._added.update(row.member_id for row in rows if row.member_id)
        self.outcome.former_members += len(keys)
        return keys

    def _free_ids(self, rows: list[MemberRow]) -> Iterator[str]:
        """Yield each row's id, or a made-up one if it has none or someone else has it."""
        used = Player.objects.filter(member_id__contains="old").values_list("member_id", flat=True)
        taken, numbers = {*used, *(row.member_id for row in rows)}, count(1)
        for row in rows:
            if row.member_id and not self.people.holders[row.member_id]:
                yield row.member_id
                continue
            stem = row.member_id[: LONGEST_ID - 8]
            options = (
                (f"{stem}-old{number if number > 1 else ''}" for number in count(1))
                if stem
                else (f"old-{number}" for number in numbers)
            )
            taken.add(free := next(each for each in options if each not in taken))
            yield free

    def claim_games(self) -> None:
        """Give those who were added the past games that came under their id before they did."""
        people, holders = self.people, self.people.holders
        sides = Participant.objects.filter(tournament__rated_elsewhere=True)
        columns = ("pk", "tournament", "player", "name")
        guests = sides.filter(player=None).values_list(*columns)
        found = [
            (key, tournament, None, name)
            for key, tournament, _, name in rows_where(
                guests, "name_key", map(name_key, self._added)
            )
            if name in self._added
        ]
        reused = {p.id: each for each in self._added for p in holders[each][:-1]}
        by_id_alone = rows_where(sides.filter(name="").values_list(*columns), "player", reused)
        found += [(key, event, player, reused[player]) for key, event, player, _ in by_id_alone]
        links = PastGame.objects.filter(past_list__rating_list=people.rating_list)
        dates = links.values_list("game__tournament", "past_list__date").distinct()
        day_of = dict(rows_where(dates, "game__tournament", {row[1] for row in found}))
        claims = [
            (holder.id, "", "", key)
            for key, tournament, player, member_id in found
            if tournament in day_of
            and (holder := people.holder_on(member_id, day_of[tournament]))
            and holder.id != player
        ]
        update_rows(Participant, ["player", "name", "name_key"], claims)


def remove_unused_former_members() -> int:
    """Delete the former members whom nothing mentions any more, and count them.

    One who was hidden, erased or merged stays, so that this holds if their list comes again.
    """
    unused = Player.objects.filter(
        pk__in=FormerMember.objects.values("player"), hidden=False, erased=False, merged_into=None
    )
    keys = set(unused.filter(past_entries=None).values_list("pk", flat=True))
    for link in Player._meta.get_fields(include_hidden=True):
        model = link.related_model
        if link.auto_created and isinstance(model, type) and model not in (FormerMember, NameWord):
            name = link.field.name  # type: ignore[union-attr]
            keys -= set(rows_where(model._base_manager.values_list(name, flat=True), name, keys))
    for batch in batches(keys):
        Player.objects.filter(pk__in=batch).delete()
    return len(keys)
