import os
from datetime import timedelta
from errno import ENOSPC, EROFS
from html import unescape

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connection
from filelock import FileLock

from federation.backup import archive, keeping
from federation.backup.archive import check_archive
from federation.backup.keeping import back_up_before_upgrade, back_up_daily
from ratings.base.backups import kept_backups
from ratings.base.jobs import start_job
from ratings.base.mail import mail
from ratings.base.models import Change, Mail
from ratings.desk.jobs.corrections import check_for_corrections
from ratings.lists.publish.due import run_due
from ratings.players.models import Player
from ratings.words import Message, Refusal
from tests.builders import member
from tests.clients import signed_in

PAGE = "/admin/backups/"


@pytest.fixture(autouse=True)
def _as_on_sqlite(monkeypatch, settings, folder, clock, db):
    """All but the choice to write them works on either database."""
    for module in "federation.backup.keeping", "ratings.desk.backups":
        monkeypatch.setattr(f"{module}.writes_daily_backups", lambda: settings.DAILY_BACKUP)


@pytest.fixture
def rita():
    return User.objects.create_superuser("rita", "rita@example.org")


@pytest.fixture
def full_disk(monkeypatch):
    """Returns the function that makes room again."""

    def no_room(descriptor):
        raise OSError(ENOSPC, os.strerror(ENOSPC))

    def fill():
        real = os.fsync
        monkeypatch.setattr(os, "fsync", no_room)
        return lambda: monkeypatch.setattr(os, "fsync", real)

    return fill


def days():
    return [f"{backup.day:%Y-%m-%d}" for backup in kept_backups()]


def later(clock, count=1, change=False):
    clock.shift(timedelta(days=count))
    if change:
        member("New, Nele")
    back_up_daily()


def page(user, address="/admin/"):
    return " ".join(unescape(signed_in(user).get(address).text).split())


def test_the_first_comes_at_once_and_no_second_that_day(folder, rita):
    assert "There is no backup yet" in page(rita)
    back_up_daily()
    member("New, Nele")
    back_up_daily()
    (file,) = folder.iterdir()
    assert file.name.endswith("-2024-05-15-0001.backup")
    assert (file.stat().st_mode & 0o777, folder.stat().st_mode & 0o777) == (0o600, 0o700)
    assert check_archive(file)["made_at"].startswith("2024-05-15")
    assert "The newest backup is of 15 May 2024." in page(rita)
    assert "There is no backup yet" not in page(rita)


def test_routine_is_no_change_but_an_edit_that_nothing_logs_is(clock, rita, members):
    back_up_daily()
    clock.shift(timedelta(days=1))
    run_due()
    signed_in(rita).get("/admin/")
    start_job(check_for_corrections, Message("Looking"), None)
    mail(["someone@example.org"], Message("Subject"), Message("Body"))
    later(clock, 3)
    assert days() == ["2024-05-15"]
    assert "On 19 May 2024 nothing had changed since." in page(rita)
    assert "Check that the server is running" not in page(rita)
    Player.objects.filter(member_id="1").update(birth_year=1990)
    later(clock)
    rita.set_password("another")
    rita.save()
    later(clock)
    assert days() == ["2024-05-15", "2024-05-20", "2024-05-21"]
    clock.shift(timedelta(days=2))
    assert "The newest backup has the records as they were on 21 May 2024. Check that" in page(rita)


def test_a_newest_that_is_damaged_or_deleted_is_written_again(clock, rita):
    back_up_daily()
    kept_backups()[0].path.unlink()
    back_up_daily()
    (backup,) = kept_backups()
    backup.path.write_bytes(backup.path.read_bytes()[:-30])
    later(clock)
    assert days() == ["2024-05-15", "2024-05-16"]


def test_a_file_that_does_not_read_back_is_not_kept(folder, monkeypatch):
    whole = archive._sealed
    monkeypatch.setattr(archive, "_sealed", lambda *given: list(whole(*given))[:-1])
    with pytest.raises(Refusal, match="damaged as soon as it was written"):
        back_up_daily()
    assert list(folder.iterdir()) == []


def test_pruning_leaves_other_files_and_sweeps_up_after_a_kill(clock, folder, rita):
    back_up_daily()
    first = kept_backups()[0].path
    theirs = [folder / name for name in ("mine.backup", f"copy-of-{first.name}", "notes.partial")]
    stem = first.name.removesuffix("-2024-05-15-0001.backup")
    for file in *theirs, folder / f".{stem}.unchecked.x1.partial":
        file.write_bytes(first.read_bytes())
    for _ in range(8):
        later(clock, change=True)
    assert days() == [f"2024-05-{day}" for day in range(17, 24)]
    assert set(folder.iterdir()) == {*theirs, *(backup.path for backup in kept_backups())}


def test_a_clock_that_jumps_a_year_and_back_costs_no_backup(clock, rita):
    back_up_daily()
    for count in 1, 1, 400, -399:
        later(clock, count, change=True)
    assert days() == ["2024-05-15", "2024-05-16", "2024-05-17", "2025-06-21", "2024-05-18"]
    assert "The newest backup is of 18 May 2024." in page(rita)


def test_an_empty_database_does_not_push_out_the_lost_one(clock, rita):
    back_up_daily()
    User.objects.all().delete()
    later(clock)
    assert days() == ["2024-05-15"]


def test_a_failure_reaches_staff_once_a_week_and_leaves_nothing(clock, folder, rita, full_disk):
    back_up_daily()
    make_room, told = full_disk(), []
    for count in 1, 0, 1, 5, 1:
        with pytest.raises(Refusal, match="No space left on device"):
            later(clock, count, change=True)
        told.append(Mail.objects.filter(to=rita.email, body__contains="No space left").count())
    assert told == [1, 1, 1, 1, 2]
    assert len(list(folder.iterdir())) == 1
    assert f"The daily backup failed. Cannot write {folder}: No space left" in page(rita)
    make_room()
    back_up_daily()
    assert days() == ["2024-05-15", "2024-05-23"]
    assert "backup failed" not in page(rita)


def test_staff_hear_once_even_if_the_outbox_has_no_room(rita, full_disk, monkeypatch, mailoutbox):
    def no_room(*words, **options):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(keeping, "mail_staff", no_room)
    full_disk()
    for _ in range(2):
        with pytest.raises(Refusal):
            back_up_daily()
    assert [(m.to, m.subject) for m in mailoutbox] == [([rita.email], "The daily backup failed")]


def test_it_leaves_the_work_to_a_process_that_has_begun(settings):
    with FileLock(settings.HOME / "backups.lock"):
        back_up_daily()
    assert (days(), Mail.objects.count()) == ([], 0)


def test_an_upgrade_that_is_tried_again_has_one_backup(rita):
    back_up_daily()
    assert back_up_before_upgrade() == back_up_before_upgrade()
    assert [backup.before_upgrade for backup in kept_backups()] == [False, True]


def test_only_a_superuser_downloads_and_the_log_says_so(rita, officer, folder):
    back_up_daily()
    (backup,) = kept_backups()
    assert "Only a superuser" in officer.get(PAGE).text
    assert officer.post(PAGE, {"name": backup.name}).status_code == 403
    (folder / "mine.backup").write_text("private")
    for name in "mine.backup", "../secret_key", "":
        assert "no longer kept" in signed_in(rita).post(PAGE, {"name": name}, follow=True).text
    assert not Change.objects.exists()
    answer = signed_in(rita).post(PAGE, {"name": backup.name})
    assert answer.getvalue() == backup.path.read_bytes()
    assert "no-store" in answer["Cache-Control"]
    change = Change.objects.get()
    assert (change.by, str(change)) == ("rita", "Downloaded the backup of 15 May 2024.")
    assert "Downloaded the backup" in page(rita, "/admin/base/change/")


def test_a_site_that_writes_none_says_so(settings, folder, rita):
    settings.DAILY_BACKUP = False
    back_up_daily()
    assert not folder.exists()
    assert "This site writes no daily backup itself." in page(rita)
    why = {"sqlite": "DAILY_BACKUP is off", "postgresql": "The desk cannot see whether it runs"}
    assert why[connection.vendor] in page(rita, PAGE)


def test_a_site_that_writes_none_does_not_mail_that_one_failed(settings, rita, monkeypatch):
    def read_only(wait):
        raise OSError(EROFS, os.strerror(EROFS))

    back_up_before_upgrade()
    settings.DAILY_BACKUP = False
    monkeypatch.setattr(keeping, "_lock", read_only)
    with pytest.raises(Refusal, match="Read-only"):
        back_up_daily()
    assert not Mail.objects.exists()
