"""Downloads in a crowd, on a full disk, and over time."""

import errno
import gc
import tempfile
from datetime import timedelta

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone

from federation.chores import CHORES
from ratings.base.jobs import run_waiting_jobs
from ratings.base.models import Job
from ratings.players.models import Player
from ratings.published.downloads import built_files, keeping, turns
from ratings.published.downloads.built_files import clear_built_files, memory
from ratings.published.downloads.download import Download
from ratings.published.models import BuiltFile
from ratings.published.published_list import list_in_force
from tests.published.files import download

LATEST = "/lists/national/latest"


@pytest.fixture
def builds(monkeypatch):
    built, build = [], Download.build

    def counted(file, rows):
        built.append(file.name)
        return build(file, rows)

    monkeypatch.setattr(Download, "build", counted)
    return built


@pytest.fixture
def seats(monkeypatch):
    monkeypatch.setattr(turns, "SEAT_WAIT_SECONDS", 0)
    monkeypatch.setattr(keeping, "seats", seats := turns.Seats())
    return seats


def fails_with(error):
    def fail(*arguments, **options):
        raise error

    return fail


def test_a_file_is_built_once_however_it_is_asked_for(client, cast, builds):
    for query in ["club=101", "club=club+101&sex=&page=2", "sort=-rating&club=101"]:
        download(client, f"{LATEST}.txt?{query}")
    download(client, f"{LATEST}.txt")
    memory.files.clear()  # As in another process.
    download(client, f"{LATEST}.txt?sort=rank")
    assert builds == ["national-2024-04-01-101.txt", "national-2024-04-01.txt"]


def test_selections_are_never_stored_and_fill_only_so_much_memory(client, cast, monkeypatch):
    size = len(download(client, f"{LATEST}.txt?sort=name"))
    monkeypatch.setattr(built_files, "MOST_BYTES_IN_MEMORY", 2 * size)
    for sort in ["-name", "club", "-club", "change"]:
        download(client, f"{LATEST}.txt?sort={sort}")
    assert (len(memory.files), BuiltFile.objects.count()) == (2, 0)


def test_the_oldest_stored_files_make_room(db, monkeypatch):
    monkeypatch.setattr(built_files, "MOST_BYTES_STORED", 10)
    for key, size, left in [("a", 4, "a"), ("b", 4, "ab"), ("c", 4, "bc"), ("d", 11, "d")]:
        built_files.store(key, b"x" * size)
        assert sorted(BuiltFile.objects.values_list("digest", flat=True)) == list(left)


def test_long_selections_do_not_fill_the_queue_of_jobs(client, cast, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BUILT_AT_ONCE", 2)
    for query in ["sort=name", "sort=-name", "sort=club", "", ""]:
        assert client.get(f"{LATEST}.txt?{query}").status_code == 202
    assert [job.arguments.get("query") for job in Job.objects.order_by("pk")] == ["sort=name", None]


def test_a_job_that_failed_is_not_started_again_by_every_reader(client, cast, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BUILT_AT_ONCE", 2)
    monkeypatch.setattr(Download, "build", fails_with(MemoryError()))
    client.get(f"{LATEST}.txt")
    run_waiting_jobs()
    assert (client.get(f"{LATEST}.txt").status_code, Job.objects.count()) == (503, 1)
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert (client.get(f"{LATEST}.txt").status_code, Job.objects.count()) == (202, 2)


def test_a_full_disk_still_gives_the_file(client, cast, monkeypatch, builds):
    monkeypatch.setattr(keeping, "store", fails_with(OperationalError("database or disk is full")))
    monkeypatch.setattr(keeping, "try_lock", fails_with(OSError(errno.ENOSPC, "No space left")))
    assert download(client, f"{LATEST}.pdf") == download(client, f"{LATEST}.pdf")
    assert len(builds) == 1


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("kind", ["xlsx", "zip"])
def test_a_file_that_needs_room_to_be_written_asks_to_come_back(client, cast, monkeypatch, kind):
    with monkeypatch.context() as patch:
        patch.setattr("ratings.public.views.downloads.logger.disabled", True)
        for maker in ("mkstemp", "mkdtemp"):
            patch.setattr(tempfile, maker, fails_with(OSError(errno.ENOSPC, "No space left")))
        response = client.get(f"{LATEST}.{kind}")
    assert (response.status_code, response["Retry-After"]) == (503, "15")
    gc.collect()  # XlsxWriter leaves its archive open, which complains when it is collected.
    download(client, f"{LATEST}.{kind}")


@pytest.mark.parametrize("most_at_once", [20_000, 2])
@pytest.mark.parametrize("kind", ["txt", "csv"])
def test_a_reader_without_a_seat_is_asked_to_come_back(
    client, cast, seats, monkeypatch, kind, most_at_once
):
    monkeypatch.setattr(keeping, "MOST_BUILT_AT_ONCE", most_at_once)
    seats.most = 1
    with seats.take():
        assert client.get(f"{LATEST}.{kind}").status_code == 503
    response = client.get(f"{LATEST}.{kind}")
    response.getvalue()
    assert response.status_code in (200, 202)
    assert seats.taken == 0


def test_a_reader_who_leaves_a_long_file_gives_up_the_seat(client, cast, seats, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BUILT_AT_ONCE", 2)
    pieces = keeping.pieces_of(keeping.ListFile(list_in_force(cast.national), "csv"))
    next(pieces)
    assert seats.taken == 1
    pieces.close()
    assert seats.taken == 0


@pytest.mark.parametrize("change", [{"hidden": True}, {"erased": True}])
def test_the_chore_clears_what_was_built_before_someone_was_hidden(client, cast, change):
    assert f"{built_files.__name__}.clear_built_files" in CHORES
    download(client, f"{LATEST}.txt")
    clear_built_files()
    assert (len(memory.files), BuiltFile.objects.count()) == (1, 1)
    Player.objects.filter(pk=cast.bert.pk).update(**change)
    clear_built_files()
    assert (len(memory.files), BuiltFile.objects.count()) == (0, 0)


def test_the_chore_clears_old_files(client, cast):
    download(client, f"{LATEST}.txt")
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        clear_built_files()
    assert not BuiltFile.objects.exists()
