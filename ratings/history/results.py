"""Store one file of past results, in place of its earlier version."""

from collections.abc import Collection, Sequence
from functools import reduce
from pathlib import PurePath

from django.contrib.auth.models import User

from ratings.base.bulk import insert_rows, rows_where
from ratings.base.models import NAME_LENGTH
from ratings.formats.limits import LONGEST_NAME
from ratings.history.entrants import Entrants
from ratings.history.events import PastEvent
from ratings.history.on_record import OnRecord
from ratings.history.outcome import Outcome
from ratings.history.people import People
from ratings.history.removing import delete_unlinked, unlink
from ratings.history.replacing import Kept, files_replaced, in_other_files
from ratings.history.sources import Source
from ratings.history.writing import write_events
from ratings.lists.models import PastFile, PastGame, PastList, RatedGame
from ratings.tournaments.models import Game
from ratings.words import Message, first_few, joined, say


class Results:
    def __init__(self, people: People, outcome: Outcome, by: User | None) -> None:
        self.people, self.outcome, self.by = people, outcome, by
        self.category = people.rating_list.category
        self.on_record = OnRecord(people)

    def store(self, source: Source, past_list: PastList, replaceable: Sequence[PastFile]) -> None:
        """Store the file. `replaceable` are the date's files that it may be a new version of."""
        events = self._read(source)
        name = self.people.erased_names.blot(source.name)[-NAME_LENGTH:]
        same = [file for file in replaceable if source.is_stored_as(file.digest)]
        replaced = same or files_replaced(name, events, replaceable, self.people)
        kept = Kept(events, replaced, self.people)
        others = list(past_list.files.exclude(pk__in=[file.pk for file in replaced]))
        repeated = in_other_files(events, others, self.people) - kept.games.keys()
        before = unlink(replaced)
        pairings = sum(len(event.rows) for event in events)
        file = past_list.files.create(name=name, digest=source.digest, pairings=pairings)
        _link(file, kept.games.values())
        found, differing = self.on_record.find(events, {*kept.games, *repeated})
        added = write_events(events, self.category, kept, {*found, *repeated})
        _link(file, [*found.values(), *added])
        gone = before - {*kept.games.values(), *found.values()}
        if same and not (added or gone or kept.refined or set(found.values()) - before):
            self.outcome.left(source)
            return
        count = _count(added) if events[0].event.has_placings else len(added)
        self.outcome.games += count
        told = [
            say("Games in the file: {count}.", count=sum(each.event.game_count for each in events))
        ]
        if found or repeated:
            told.append(
                say("On record already: {count}.", count=_count(found.values()) + len(repeated))
            )
        if replaced:
            told.append(
                say(
                    "It replaces {names}. Added: {added}. Removed: {removed}.",
                    names=first_few([each.name for each in replaced]),
                    added=count,
                    removed=_count(gone),
                )
            )
        elif others:
            told.append(say("The other result files of this date stay."))
        self.outcome.changed(source, reduce(joined, told))
        for cause in self._to_check(found.values(), differing, gone):
            self.outcome.note(source, cause)
        delete_unlinked(gone, self.by)

    def _read(self, source: Source) -> list[PastEvent]:
        events = source.as_results()
        blot = self.people.erased_names.blot
        for event in events:
            event.name = blot(event.name or PurePath(source.name).stem)[:LONGEST_NAME]
            event.place, event.arbiter = blot(event.place), blot(event.arbiter)
        entrants = Entrants(self.people, events, source.day)
        past = [PastEvent.of(event, entrants, self.category) for event in events]
        self.outcome.warn_of(source, (each for event in events for each in event.findings))
        for cause in entrants.notes():
            self.outcome.note(source, cause)
        return past

    def _to_check(
        self, found: Collection[int], differing: int, gone: Collection[int]
    ) -> list[Message]:
        causes = []
        if differing:
            causes.append(
                say(
                    "Games that are on record with another result, which stays: {count}.",
                    count=differing,
                )
            )
        rated = RatedGame.objects.filter(rating_list=self.people.rating_list)
        if twice := list(rows_where(rated.values_list("game", flat=True), "game", found)):
            causes.append(
                say(
                    "Games that this list has rated too, after its opening: {count}. "
                    "To take them off it, see its games before the opening.",
                    count=_count(twice),
                )
            )
        amended = Game.objects.exclude(void_reason="", as_reported=None, disputes=None)
        if lost := set(rows_where(amended.values_list("pk", flat=True), "pk", gone)):
            causes.append(
                say(
                    "Removed games that had been changed by staff, or disputed: {count}.",
                    count=_count(lost),
                )
            )
        return causes


def _link(file: PastFile, games: Collection[int]) -> None:
    shared = (file.pk, file.past_list_id)
    insert_rows(PastGame, ["game", "file", "past_list"], ((key, *shared) for key in games))


def _count(games: Collection[int]) -> int:
    """Count the games with these ids, taking a game of many players once."""
    rows = rows_where(Game.objects.values_list("pk", "tournament", "table"), "pk", games)
    return len({(tournament, table) if table else key for key, tournament, table in rows})
