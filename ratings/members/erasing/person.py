"""Erase a player or a guest."""

from collections.abc import Collection, Iterable

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Max, Q, QuerySet

from ratings.base.bulk import batches, fetch_rows
from ratings.base.changes import record_change
from ratings.base.models import Change, Upload, UploadLayout
from ratings.lists.dates import first_open_day
from ratings.lists.models import Adjustment
from ratings.members.erasing.mentions import BLOT, Mentions, surnames, whole_names
from ratings.members.erasing.remembered import remember_erased
from ratings.members.erasing.texts import blot_column, blot_everywhere, blotted
from ratings.members.erasing.uploads import uploads_naming
from ratings.members.importing.known import DETAILS
from ratings.names.folding import fold
from ratings.names.likeness import names_resemble
from ratings.players.merged_records import records_of, surviving
from ratings.players.models import NameWord, Player
from ratings.players.spans import lapsed
from ratings.players.stored_spans import spans_of, store_spans
from ratings.published.models import BuiltFile
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Dispute, Game, Participant, Spelling
from ratings.words import Message, Refusal, say


def erase_person(player: Player, reason: str, by: User | None = None) -> Message:
    """Erase a player. Their member id stays, so that an import does not bring them back."""
    player = surviving(player)
    person = _Person(list(Player.objects.filter(pk__in=records_of(player))))
    ids, newest = {record.member_id for record in person.records}, _newest_upload()
    uploads = uploads_naming(person.names, ids)
    with locked_records():
        player.refresh_from_db()
        if player.erased:
            raise Refusal(say("Player {id} has been erased already.", id=player.member_id))
        if player.merged_into_id or records_of(player) != set(person.keys):
            raise merged_meanwhile(player)
        uploads = sorted({*uploads, *uploads_naming(person.names, ids, after=newest)})
        before = spans_of(player)
        store_spans([(player.pk, before, lapsed(before, first_open_day()))])
        what = say(
            "Erased player {id}. Files deleted: {count}.", id=player.member_id, count=len(uploads)
        )
        record_change(by, player, what, reason=reason)
        person.erase(uploads)
    return what


def erase_guest(name: str, reason: str, by: User | None = None) -> Message:
    """Erase someone who has no record, and is known only by their name in reports."""
    if len(fold(name).split()) < 2:
        raise Refusal(say("Give the surname and the given name."))
    person = _Person([], name)
    if person.namesakes:
        raise Refusal(
            say(
                "Player {id} has this name. If it is the same person, erase them on their page.",
                id=person.namesakes[0].member_id,
            )
        )
    newest = _newest_upload()
    uploads = uploads_naming(person.names, set())
    with locked_records():
        uploads = sorted({*uploads, *uploads_naming(person.names, set(), after=newest)})
        if not person.erase(uploads):
            raise Refusal(
                say("Nothing on record has this name, so nothing was erased. Check its spelling.")
            )
        what = say("Erased a guest. Files deleted: {count}.", count=len(uploads))
        record_change(by, Player(), what, reason=person.in_prose.blot(reason))
    return what


def merged_meanwhile(player: Player) -> Refusal:
    return Refusal(
        say(
            "A merge has changed player {id}, so nothing was erased. Look at the record again.",
            id=player.member_id,
        )
    )


def _newest_upload() -> int:
    return Upload.objects.aggregate(newest=Max("id", default=0))["newest"]


class _Person:
    def __init__(self, records: list[Player], *guest_names: str) -> None:
        self.records = records
        self.keys = [record.pk for record in records]
        self.changes = Change.objects.filter(
            subject_type=Player._meta.label_lower, subject_key__in=list(map(str, self.keys))
        )
        own = {*guest_names, *(record.name for record in records)}
        # A report that was linked by mistake, or an id that was reused, brings someone else's name.
        spellings = own | {name for name in self._other_names() if _is_theirs(name, own, self.keys)}
        phrases = whole_names(spellings)
        others = Player.objects.exclude(pk__in=self.keys)
        self.namesakes = list(others.filter(folded_name__in=phrases))
        ids = {
            each for other in self.namesakes for each in (other.member_id, other.fide_id) if each
        }
        lone = surnames(spellings)
        self.names = Mentions(phrases, ids)
        self.in_prose = Mentions(phrases | {name for name in lone if not _shared(name, self.keys)})
        self.in_own_texts = Mentions(phrases | lone)

    def _other_names(self) -> Iterable[str]:
        yield from Participant.objects.filter(player__in=self.keys).values_list("name", flat=True)
        yield from Spelling.objects.filter(player__in=self.keys).values_list("name_key", flat=True)
        for details in self.changes.values_list("details", flat=True):
            yield from filter(None, details.get("values", {}).get("name", ()))

    def erase(self, uploads: list[int]) -> bool:
        """Remove the name everywhere, and return whether any file or text had it."""
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA secure_delete = ON")
        for keys in batches(uploads):
            Upload.objects.filter(pk__in=keys).update(content=b"", erased=True)
            UploadLayout.objects.filter(upload__in=keys).delete()  # It quotes the file.
        BuiltFile.objects.all().delete()
        self._empty_records()
        remember_erased(self.names.phrases, self.records)
        found = len(uploads) + self._empty_participants() + self._blot_own_texts()
        found += blot_everywhere(self.names, self.in_prose, [other.pk for other in self.namesakes])
        return found > 0

    def _empty_records(self) -> None:
        blank = {name: getattr(Player(), name) for name in (*DETAILS, "folded_name")}
        Player.objects.filter(pk__in=self.keys).update(erased=True, **blank)
        NameWord.objects.filter(player__in=self.keys).delete()
        Spelling.objects.filter(player__in=self.keys).delete()

    def _empty_participants(self) -> int:
        """Blank the person's `Participant` rows, found by player id or by name."""
        others = Participant.objects.exclude(player__in=self.namesakes)
        named = [
            key
            for key, player, name in fetch_rows(others.values_list("id", "player", "name"))
            # Another member's name may hold theirs, as “Van den Berg, Jan” does “Berg, Jan”.
            if (fold(name) in self.names.phrases if player else self.names.found_in(name))
        ]
        for chosen in (Q(player__in=self.keys), *(Q(pk__in=keys) for keys in batches(named))):
            Participant.objects.filter(chosen).update(
                name="", name_key="", fide_id="", federation="", **Participant.NO_PARTICULARS
            )
        return len(named)

    def _blot_own_texts(self) -> int:
        for change in self.changes:
            for name in DETAILS:
                change.details.get("values", {}).pop(name, None)
            change.save()
        theirs = dict(blotted(Dispute.objects.all(), "name", self.names))
        Dispute.objects.filter(pk__in=theirs).update(name=BLOT, email="", text=BLOT, answer="")
        games = Game.objects.of_players(*self.keys)
        columns: list[tuple[QuerySet, str]] = [
            (self.changes, "details"),
            (Adjustment.objects.filter(player__in=self.keys), "reason"),
            (games, "void_reason"),
            *((Dispute.objects.filter(game__in=games), name) for name in ("text", "answer")),
        ]
        for rows, name in columns:
            blot_column(rows, name, self.in_own_texts)
        return len(theirs)


def _is_theirs(name: str, own: Collection[str], keys: list[int]) -> bool:
    """Tell whether a spelling is this person's. A single word may be anyone's."""
    if len(fold(name).split()) < 2:
        return False
    holders = Player.objects.filter(folded_name__in=whole_names([name])).exclude(pk__in=keys)
    return any(names_resemble(name, each) for each in own) or not holders.exists()


def _shared(surname: str, keys: list[int]) -> bool:
    word = max(surname.split(), key=len)
    return NameWord.objects.filter(word=word).exclude(player__in=keys).exists()
