"""Find and empty the rows in which a person takes part: participants, and entrants of reports."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from ratings.base.bulk import batches, rows_where
from ratings.base.models import Upload
from ratings.members.erasing.identity import ONE_WORD, Person, Verdict
from ratings.members.erasing.stored_values import PERSONAL, blank, rewritten
from ratings.members.erasing.traces import Kind, Place, Trace
from ratings.names.folding import name_key
from ratings.names.likeness import may_share_id, names_resemble
from ratings.names.mentions import BLOT
from ratings.tournaments.models import Participant, Report, Tournament
from ratings.words import say

PARTICIPANT, REPORT, TOURNAMENT = (m._meta.label_lower for m in (Participant, Report, Tournament))
IDS = ("member_id", "fide_id", "unsure_id")
REPORTS_AT_ONCE = 20
LIKE_NAME = say("The name is only alike.")


class Row(NamedTuple):
    """A participant or an entrant."""

    name: str
    player: int | None
    ids: set[str]
    fide_id: str
    birth_year: int | None
    is_settled: bool = True
    """False in a report that has not been sent, where a row with no player may still get one."""


class Appearances:
    """The person's appearances, and the records in which they or a namesake appear."""

    def __init__(self, person: Person) -> None:
        self._person = person
        self._traces: dict[tuple[Place, str], Trace] = {}
        self.theirs: set[Place] = set()
        self.namesakes: set[Place] = set()
        self._kept = set(Upload.objects.filter(erased=False).values_list("pk", flat=True))
        self._find_participants()
        self._find_entrants()
        self.traces = list(self._traces.values())

    def _find_participants(self) -> None:
        person = self._person
        values = Participant.objects.values_list(
            "pk", "tournament", "tournament__name", "name", "player", "fide_id", "birth_year"
        )
        rows = {
            *values.filter(player__in=person.keys),
            *values.filter(fide_id__in=person.fide_ids),
            *rows_where(values, "name", person.names_alike),
        }
        for key, tournament, title, name, player, fide_id, year in sorted(rows):
            row = Row(name, player, {fide_id} - {""}, fide_id, year)
            self._add(row, Place(PARTICIPANT, key), title, [Place(TOURNAMENT, tournament)])

    def _find_entrants(self) -> None:
        reports = Report.objects.order_by("pk").values_list(
            *("pk", "tournament", "upload", "tournament__name", "name"),
            *("reading__entrants", "links", "choices"),
        )
        for key, tournament, upload, title, own_title, *rest in reports.iterator(REPORTS_AT_ONCE):
            within = [Place(TOURNAMENT, tournament)] if tournament else []
            within += [Place(REPORT, key), Place(Upload._meta.label_lower, upload)]
            for at, row in entrant_rows(*rest):
                trace = self._add(row, Place(REPORT, key, at), title or own_title, within)
                # A file that gives them by their member id alone says nothing about them.
                is_named = row.name not in ("", *self._person.member_ids)
                if trace and upload in self._kept and (is_named or row.fide_id or row.birth_year):
                    trace.uploads.add(upload)

    def _add(self, row: Row, place: Place, title: str, within: list[Place]) -> Trace | None:
        person = self._person
        is_linked = row.player in person.keys
        if not is_linked and self._is_a_namesake(row):
            self.namesakes.update(within)
            return None
        verdict = Verdict(True) if is_linked else self._judge(row)
        if verdict is None:
            return None
        if verdict.sure:
            self.theirs.update(within)
        elif person.is_called(row.name):
            self.namesakes.update(within)
        new = Trace(Kind.APPEARANCE, row.name, verdict, about=title, fixed=is_linked)
        new.places.append(within[0])
        trace = self._traces.setdefault((within[0], "" if is_linked else name_key(row.name)), new)
        trace.places.append(place)
        trace.text = trace.text or row.name
        if not verdict.sure:
            trace.verdict = verdict
        return trace

    def _is_a_namesake(self, row: Row) -> bool:
        person = self._person
        if row.player:
            return row.player in person.namesake_keys
        return bool(row.ids & person.namesake_ids) and person.is_called(row.name)

    def _judge(self, row: Row) -> Verdict | None:
        """Judge a row that is not linked to the person. None means that it is someone else."""
        person, name = self._person, row.name
        if row.player:
            linked = say("This was linked to another player.")
            return Verdict(False, linked) if person.finder.called(name) else None
        has_fide_id = bool(row.ids & person.fide_ids)
        has_id = has_fide_id or (not row.is_settled and row.ids & person.member_ids)
        if has_id and any(may_share_id(name, each) for each in person.names):
            return Verdict(True)
        if has_fide_id:
            return Verdict(False, say("The FIDE id is theirs, but the name is not."))
        if not (mentions := person.finder.find(name)):
            return None
        if not person.is_called(name):
            is_alike = any(each.sure for each in mentions) or any(
                names_resemble(name, each) for each in person.names if " " in name_key(each)
            )
            return Verdict(False, LIKE_NAME) if is_alike else None
        if row.fide_id and person.fide_ids:
            return Verdict(False, say("The FIDE id is another: {id}.", id=row.fide_id))
        if row.birth_year and person.birth_years and row.birth_year not in person.birth_years:
            return Verdict(False, say("The birth year is another: {year}.", year=row.birth_year))
        if row.is_settled and person.is_one_word_name(name):
            return Verdict(False, ONE_WORD)
        years = {each.birth_year for each in person.namesakes}
        is_told_apart = row.birth_year in person.birth_years - years and None not in years
        fits_equally = person.player and person.namesakes and not is_told_apart
        return Verdict(not fits_equally, person.shared_with())


def entrant_rows(
    columns: dict[str, Any] | None, links: list[int | None], choices: dict[str, Any]
) -> Iterator[tuple[int, Row]]:
    """Yield each entrant of a report that has not been erased, with its index."""
    count = columns["count"] if columns else 0
    names, *ids, years = (
        (columns or {}).get(name, [None] * count) for name in ("name", *IDS, "birth_year")
    )
    for at, (name, member_id, fide_id, unsure_id, year) in enumerate(
        zip(names, *ids, years, strict=True)
    ):
        chosen = links[at] if at < len(links) else choices.get(str(at))
        player = chosen if isinstance(chosen, int) else None
        given = set(filter(None, (member_id, fide_id, unsure_id)))
        if name != BLOT:
            yield at, Row(name or "", player, given, fide_id or "", year, is_settled=bool(links))


def empty_appearances(traces: Iterable[Trace], member_ids: Collection[str]) -> None:
    participants, entrants = [], defaultdict(list)
    for model, key, at in (place for trace in traces for place in trace.places):
        if model == PARTICIPANT:
            participants.append(key)
        elif isinstance(at, int):
            entrants[key].append(at)
    empty_participants(participants)
    for key, rows in entrants.items():
        empty_entrants(key, rows, member_ids)


def empty_participants(participants: Iterable[int]) -> None:
    for keys in batches(participants):
        Participant.objects.filter(pk__in=keys).update(
            name="", name_key="", fide_id="", federation="", **Participant.NO_PARTICULARS
        )


def empty_entrants(report: int, rows: Iterable[int], member_ids: Collection[str]) -> None:
    """Blot these entrants of a report, and the findings about them. A member id stays."""
    stored = Report.objects.filter(pk=report)
    reading = stored.values_list("reading", flat=True).get()
    columns, names = reading["entrants"], set()
    for at in rows:
        if "name" in columns and columns["name"][at] not in ("", *member_ids):
            names.add(columns["name"][at])
            columns["name"][at] = BLOT
        for key in columns:
            is_other_id = key == "unsure_id" and columns[key][at] not in member_ids
            if PERSONAL.search(key) or key == "federation" or is_other_id:
                columns[key][at] = blank(columns[key][at])
    reading["findings"] = rewritten(reading["findings"], lambda t: BLOT if t in names else t)
    stored.update(reading=reading)
