"""Find and empty the uploaded files that name a person."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from ratings.base.bulk import batches
from ratings.base.layouts import stored_layout
from ratings.base.models import Upload, UploadLayout
from ratings.formats.adjustments_table import read_adjustments
from ratings.formats.members.reading import read_members
from ratings.formats.parsing.table_layout import TableLayout
from ratings.members.erasing.appearances import Appearances
from ratings.members.erasing.file_texts import files_in, texts_of, unpacking_limits
from ratings.members.erasing.identity import Person, Verdict
from ratings.members.erasing.traces import Kind, Place, Trace
from ratings.names.likeness import may_share_id
from ratings.names.mentions import Mention
from ratings.tournaments.models import Report
from ratings.words import Refusal, say

UPLOAD = Upload._meta.label_lower
_NOISE = re.compile(r"(?:<[^<>]{0,200}>|[\s\x00-\x1f])+")
Finding = tuple[str, Mention | None, Verdict]
"""A text from the file, and where in it the person is named."""


class Archive:
    """Searches the uploads. That is slow, so it remembers: a second search reads only new files."""

    def __init__(self) -> None:
        self._found: dict[tuple[object, ...], Finding | None] = {}

    def search(
        self, person: Person, progress: Callable[[int, int], None] | None = None
    ) -> dict[int, Finding]:
        """Return the surest mention in each file that has one."""
        sought = (*person.names, *person.spellings, *person.keys, *sorted(person.namesake_keys))
        kept = list(Upload.objects.filter(erased=False).order_by("pk").values_list("pk", "sha256"))
        with_reports = set(Report.objects.values_list("upload", flat=True))
        found = {}
        for done, (key, sha256) in enumerate(kept):
            layout = stored_layout(key)
            asked = (sought, sha256, repr(layout), key in with_reports)
            if asked not in self._found:
                self._found[asked] = _search(person, key, layout, key in with_reports)
            if finding := self._found[asked]:
                found[key] = finding
            if progress:
                progress(done, len(kept))
        return found


def find_files(found: dict[int, Finding], appearances: Appearances) -> Iterator[Trace]:
    """Yield a trace for each file that is not emptied with an appearance anyway."""
    names = dict(Upload.objects.values_list("pk", "name"))
    of_reports = set(Report.objects.values_list("upload", flat=True))
    with_any = {key for trace in appearances.traces for key in trace.uploads}
    with_sure = {key for t in appearances.traces if t.verdict.sure for key in t.uploads}
    for key, (text, mention, verdict) in found.items():
        place = Place(UPLOAD, key)
        if place in appearances.namesakes:
            verdict = Verdict(False, say("A namesake plays in this file."))
        elif key in of_reports and place not in appearances.theirs:
            verdict = verdict.without_their_part()
        if key not in (with_sure if verdict.sure else with_any):
            yield Trace(Kind.FILE, text, verdict, mention, names[key], False, [place], {key})


def empty_uploads(uploads: Iterable[int]) -> None:
    for keys in batches(uploads):
        Upload.objects.filter(pk__in=keys).update(content=b"", erased=True)
        UploadLayout.objects.filter(upload__in=keys).delete()  # It quotes the file.


def _search(person: Person, key: int, layout: TableLayout, has_reports: bool) -> Finding | None:
    stored = Upload.objects.filter(pk=key).values_list("content", flat=True).first()
    content = bytes(stored or b"")
    best = None
    for file in [content] if has_reports else files_in(content):
        finding = _in_text(person, texts_of(file, layout.encoding if file is content else ""))
        if not has_reports:
            finding = _in_members(person, file, layout, finding)
        if finding and not has_reports and not finding[2].sure:
            finding = _in_adjustments(person, file, layout) or finding
        if finding and finding[2].sure:
            return finding
        best = best or finding
    return best


def _in_text(person: Person, texts: Iterable[str]) -> Finding | None:
    doubtful = None
    for text in filter(person.finder.may_be_in, texts):
        for mention, verdict in person.mentions(text):
            if verdict.sure:
                return _legible(text, mention, verdict)
            doubtful = doubtful or _legible(text, mention, verdict)
    return doubtful


def _legible(text: str, mention: Mention, verdict: Verdict) -> Finding:
    """Cut out the mention's line, without a workbook's tags or a table's padding."""
    start, stop = mention[:2]
    parts = text[:start].rpartition("\n")[2], text[start:stop], text[stop:].partition("\n")[0]
    before, name, after = (_NOISE.sub(" ", part) for part in parts)
    moved = mention._replace(start=len(before), stop=len(before + name))
    return before + name + after, moved, verdict


def _in_members(
    person: Person, content: bytes, layout: TableLayout, in_text: Finding | None
) -> Finding | None:
    """Judge a member list by its rows, since its ids tell namesakes apart."""
    try:
        rows, _ = read_members(content, limits=unpacking_limits(), layout=layout, ids_optional=True)
    except Refusal:
        return in_text
    for row in rows:
        text = f"{row.member_id} {row.name}".strip()
        if row.member_id in person.member_ids:
            if any(may_share_id(row.name, each) for each in person.names):
                return text, None, Verdict(True)
            if not (in_text and in_text[2].sure):
                in_text = text, None, Verdict(False, say("The id is theirs, but the name is not."))
        elif person.finder.may_be_in(row.name) and person.is_called(row.name):
            if row.member_id not in person.namesake_ids:
                return text, None, Verdict(True, person.shared_with())
            in_text = text, None, Verdict(False, person.shared_with())
    return in_text


def _in_adjustments(person: Person, content: bytes, layout: TableLayout) -> Finding | None:
    """A surname alone is theirs in a file that adjusts their rating."""
    with suppress(Refusal):
        for row in read_adjustments(content, unpacking_limits(), layout)[0]:
            if row.member_id in person.member_ids:
                return f"{row.member_id} {row.reason}", None, Verdict(True)
    return None
