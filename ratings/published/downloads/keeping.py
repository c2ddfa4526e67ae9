"""Caches the downloads that cannot be streamed. Those of a large list are built by a job."""

from django.utils import translation

from ratings.base.jobs import job_task, jobs_of, start_job
from ratings.base.models import Job
from ratings.lists.models import Edition, PastList
from ratings.published.downloads.list_files import ListFile
from ratings.published.models import BuiltFile
from ratings.published.published_list import PublishedList
from ratings.words import Message, Refusal, say

MOST_BUILT_AT_ONCE = 20_000
MOST_KEPT = 40


def content_of(file: ListFile) -> bytes | None:
    """Return the file's bytes, building it if need be, or None while a job is building it."""
    if file.club:
        return file.build()
    if file.published.totals["members"] <= MOST_BUILT_AT_ONCE:
        digest = file.digest()
        return _kept(digest) or _keep(digest, file.build())
    record = file.published.record
    arguments = {
        # The digest keeps a refusal of one file from holding for the file that replaces it.
        **(
            {"past": [record.pk, record.digest]}
            if file.published.is_past
            else {"edition": record.pk}
        ),
        "kind": file.kind,
        "names_hidden": file.names_hidden,
        "language": translation.get_language(),
    }
    last = jobs_of(build_file).filter(arguments=arguments).first()
    if last and not last.finished:
        return None
    if last and last.state == Job.State.REFUSED:
        raise Refusal(Message.from_json(last.problem or {}))
    if content := _kept(file.digest()):
        return content
    start_job(build_file, say("Building {file}", file=file.name), None, **arguments)
    return None


@job_task("downloads.build_file")
def build_file(
    job: Job,
    kind: str,
    names_hidden: bool,
    language: str,
    edition: int = 0,
    past: tuple[int, str] | None = None,
) -> None:
    """Build and keep the file of an edition or a past list, unless that has gone since."""
    record: Edition | PastList | None
    if past:
        record = PastList.objects.filter(pk=past[0], digest=past[1]).first()
    else:
        record = Edition.objects.published().get(pk=edition)
    if record is None:
        return
    file = ListFile(PublishedList.of(record), kind, None, names_hidden)
    with translation.override(language):
        digest = file.digest()
        if not BuiltFile.objects.filter(digest=digest).exists():
            _keep(digest, file.build())


def _kept(digest: str) -> bytes:
    kept = BuiltFile.objects.filter(digest=digest).values_list("content", flat=True).first()
    return bytes(kept or b"")


def _keep(digest: str, content: bytes) -> bytes:
    BuiltFile.objects.bulk_create(
        [BuiltFile(digest=digest, content=content)], ignore_conflicts=True
    )
    oldest = BuiltFile.objects.order_by("-built_at").values_list("pk", flat=True)[MOST_KEPT:]
    BuiltFile.objects.filter(pk__in=list(oldest)).delete()
    return content
