"""All that erasing a person can change. The preview shows it, and the erasure follows it."""

from collections.abc import Collection

from django.db import connection

from ratings.following.follows import end_follows
from ratings.members.erasing.appearances import Appearances, empty_appearances
from ratings.members.erasing.identity import Person
from ratings.members.erasing.letters import (
    delete_mail,
    empty_disputes,
    find_disputes,
    find_mail,
    mail_of,
)
from ratings.members.erasing.previews import forget_previews_of
from ratings.members.erasing.remembered import remember_erased
from ratings.members.erasing.texts import blot_texts, find_texts, without_details
from ratings.members.erasing.traces import Kind, Trace, digest
from ratings.members.erasing.uploads import Archive, empty_uploads, find_files
from ratings.members.importing.known import DETAILS
from ratings.players.models import NameWord, Player
from ratings.published.models import BuiltFile, IndexColumn
from ratings.tournaments.models import Spelling
from ratings.words import Message, joined, say


class Plan:
    def __init__(self, person: Person, archive: Archive) -> None:
        self.person = person
        appearances = Appearances(person)
        self.traces = [
            *appearances.traces,
            *find_disputes(person),
            *find_texts(person, appearances),
            *find_mail(person),
            *find_files(archive.search(person), appearances),
        ]

    @property
    def fingerprint(self) -> str:
        person = self.person
        return digest(person.keys, person.names, sorted(trace.key for trace in self.traces))

    def chosen(self, ticked: Collection[str] | None) -> list[Trace]:
        """Return the fixed traces and the `ticked` ones, or for None all that are sure."""
        if ticked is None:
            return [trace for trace in self.traces if trace.verdict.sure]
        return [trace for trace in self.traces if trace.fixed or trace.key in ticked]

    def carry_out(self, chosen: list[Trace]) -> None:
        """Erase the records and these traces. Call it with the records locked since the plan."""
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA secure_delete = ON")
        of_kind = {kind: [trace for trace in chosen if trace.kind is kind] for kind in Kind}
        empty_uploads(_files_of(chosen))
        BuiltFile.objects.all().delete()
        IndexColumn.objects.all().delete()
        self._empty_records()
        remember_erased(self.person)
        forget_previews_of(self.person)
        empty_appearances(of_kind[Kind.APPEARANCE], self.person.member_ids)
        empty_disputes(of_kind[Kind.DISPUTE])
        delete_mail(chosen)
        # Last, because lifting the editions' guards keeps readers waiting until the commit.
        blot_texts(of_kind[Kind.TEXT])

    def summary(self, chosen: list[Trace]) -> Message:
        """Say who is erased, and count what changes and what is left."""
        player, kinds = self.person.player, [trace.kind for trace in chosen]
        counts = [
            say("Tournaments and reports: {count}.", count=kinds.count(Kind.APPEARANCE)),
            say("Disputes emptied: {count}.", count=kinds.count(Kind.DISPUTE)),
            say("Mentions blotted: {count}.", count=kinds.count(Kind.TEXT)),
            say("Mails deleted: {count}.", count=len(mail_of(chosen))),
            say("Files emptied: {count}.", count=len(_files_of(chosen))),
            say("Not ticked, and left: {count}.", count=len(self.traces) - len(chosen)),
        ]
        told = say("Erased player {id}.", id=player.member_id) if player else say("Erased a guest.")
        for count in counts:
            told = joined(told, count) if count.values["count"] else told
        return told

    def _empty_records(self) -> None:
        keys = self.person.keys
        blank = {name: getattr(Player(), name) for name in (*DETAILS, "folded_name")}
        Player.objects.filter(pk__in=keys).update(erased=True, **blank)
        end_follows(keys)
        NameWord.objects.filter(player__in=keys).delete()
        Spelling.objects.filter(player__in=keys).delete()
        for change in self.person.changes:
            change.details = without_details(change.details)
            change.save(update_fields=["details"])


def _files_of(traces: list[Trace]) -> set[int]:
    return {key for trace in traces for key in trace.uploads}
