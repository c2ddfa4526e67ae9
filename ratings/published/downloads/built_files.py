"""Where built files are kept: a few in each process's memory, and whole lists in the database."""

from collections import OrderedDict
from datetime import timedelta
from hashlib import sha256
from itertools import accumulate
from threading import Lock

from django.db.models import Q
from django.db.models.functions import Length
from django.utils import timezone

from ratings.players.models import Player
from ratings.players.privacy import is_public
from ratings.published.models import BuiltFile

MOST_KEPT = 40
MOST_BYTES_IN_MEMORY, MOST_BYTES_STORED = 16 * 2**20, 200 * 2**20
KEPT_FOR = timedelta(days=7)
MARK_LENGTH = 16


def privacy_mark() -> str:
    """Return a hash of who is hidden or erased. Take it before reading a file's rows."""
    unnamed = Player.objects.exclude(is_public()).order_by("pk").values_list("pk", "erased")
    return sha256(repr(list(unnamed)).encode()).hexdigest()[:MARK_LENGTH]


def key_of(mark: str, digest: str) -> str:
    """Begin with the mark, by which a file is known to be older than a hiding or an erasure."""
    return mark + digest[MARK_LENGTH:]


class Memory:
    """The files that were asked for last."""

    def __init__(self) -> None:
        self.files: OrderedDict[str, bytes] = OrderedDict()
        self._lock = Lock()

    def get(self, key: str) -> bytes:
        with self._lock:
            if key in self.files:
                self.files.move_to_end(key)
            return self.files.get(key, b"")

    def put(self, key: str, content: bytes) -> None:
        with self._lock:
            self.files[key] = content
            while len(self.files) > MOST_KEPT or (
                sum(map(len, self.files.values())) > MOST_BYTES_IN_MEMORY
            ):
                self.files.popitem(last=False)

    def keep_only(self, mark: str) -> None:
        with self._lock:
            for key in [key for key in self.files if not key.startswith(mark)]:
                del self.files[key]


memory = Memory()


def stored(key: str) -> bytes:
    found = BuiltFile.objects.filter(digest=key).values_list("content", flat=True).first()
    return bytes(found or b"")


def store(key: str, content: bytes) -> None:
    """Store the file, and drop the oldest others for which there is then no room."""
    BuiltFile.objects.bulk_create([BuiltFile(digest=key, content=content)], ignore_conflicts=True)
    others = BuiltFile.objects.exclude(digest=key).order_by("-built_at", "-pk")
    sizes = dict(others.values_list("pk", Length("content")))
    room = MOST_BYTES_STORED - len(content)
    fitting = min(sum(total <= room for total in accumulate(sizes.values())), MOST_KEPT - 1)
    BuiltFile.objects.filter(pk__in=list(sizes)[fitting:]).delete()


def clear_built_files() -> None:
    """Drop the files that are old, or that were built before someone was hidden or erased."""
    if not memory.files and not BuiltFile.objects.exists():
        return
    memory.keep_only(mark := privacy_mark())
    is_stale = Q(built_at__lt=timezone.now() - KEPT_FOR) | ~Q(digest__startswith=mark)
    if stale := list(BuiltFile.objects.filter(is_stale).values_list("pk", flat=True)):
        BuiltFile.objects.filter(pk__in=stale).delete()
