import gzip
import hashlib
import json

import pytest

from tests.faults.state import AFTER, BEFORE, editions
from tests.processes import records
from tests.processes.brake import Brake

AWKWARD_BYTES = bytes(range(256)) + b"\\N\t\r\n\\.\n"
AWKWARD_TEXT = "Émile \\N\t\"Ж\" '%s' 😀\r\n\\."


def add_awkward_records():
    from django.contrib.auth.models import Group, Permission, User

    from ratings.base.models import Change, Upload

    user = User.objects.create_user("secretary", is_staff=True)
    user.groups.add(Group.objects.get(name="Membership secretary"))
    user.user_permissions.add(Permission.objects.get(codename="view_upload"))
    Upload.store(AWKWARD_TEXT, AWKWARD_BYTES, user)
    Change.objects.create(what={"template": AWKWARD_TEXT, "values": {}}, details=[None, 1.5, ""])


def check_awkward_records():
    from django.contrib.auth.models import User

    from ratings.base.models import Upload

    user = User.objects.get(username="secretary")
    assert user.has_perms(["players.change_player", "base.view_upload"])
    assert not user.has_perm("lists.change_ratinglist")
    upload = Upload.objects.get(sent_by=user)
    assert (upload.name, bytes(upload.content)) == (AWKWARD_TEXT, AWKWARD_BYTES)
    assert Upload.store("new", b"").pk > upload.pk


def everything(site):
    """As Django's own serialiser sees it, without the live rankings, which are computed anew."""
    rows = json.loads(site.run("dumpdata", "--all", "-e", "sessions", "-e", "axes"))
    for row in rows:
        for name in {"permissions", "user_permissions", "groups"} & set(row["fields"]):
            row["fields"][name].sort()
    kept = (row for row in rows if not row["model"].startswith("lists.live"))
    return {(row["model"], row["pk"]): row["fields"] for row in kept}


def add_second_factor_and_mail():
    from django.contrib.auth.models import User
    from django_otp.plugins.otp_totp.models import TOTPDevice

    from ratings.base.models import Mail

    Mail.objects.create(to="someone@example.org", subject="Accepted", body="It was.")
    TOTPDevice.objects.create(user=User.objects.get(username="officer"), name="phone")


def sealed(lines):
    body = b"".join(lines)
    seal = f'{{"sha256":"{hashlib.sha256(body).hexdigest()}"}}\n'
    return gzip.compress(body + seal.encode())


@pytest.fixture
def file(tmp_path):
    return tmp_path / "federation.backup"


def test_a_federation_moves_to_postgresql_and_back(install, file):
    first = install("demo", "sqlite")
    first.call(add_awkward_records)
    original, verdict = everything(first), first.run("verify")
    assert "Pending" not in verdict
    first.run("backup", file)
    for target in install("tables", "postgresql"), install("nothing", "sqlite"):
        target.run("restore", file)
        assert everything(target) == original
        assert target.run("verify") == verdict
        with pytest.raises(Exception, match="never changes"):
            target.query("UPDATE lists_entry SET rating = 1")
        target.run("backup", file)
        target.call(check_awkward_records)
    assert file.stat().st_mode & 0o077 == 0


def test_a_backup_is_of_one_moment_and_holds_no_writer_up(install, file):
    site = install("records")
    brake = Brake(site)
    brake.set(r'SELECT.*FROM "lists_', occurrence=2)
    backup = site.start_command("backup", file)
    brake.wait()
    site.run("run_due", DJANGO_SETTINGS_MODULE="federation.settings")
    assert editions(site) == AFTER
    assert not file.exists()
    brake.release()
    assert backup.wait() == 0
    target = install("tables")
    target.run("restore", file)
    assert editions(target) == BEFORE


def test_a_backup_of_older_tables_is_restored_and_migrated_on(install, file):
    site = install("records")
    site.call(add_second_factor_and_mail)
    site.run("migrate", "otp_totp", "0001")
    site.run("backup", file)
    target = install("tables")
    target.run("restore", file)
    assert target.query("SELECT name, throttling_failure_count FROM otp_totp_totpdevice") == [
        ("phone", 0)
    ]
    assert target.query("SELECT state FROM base_mail") == [("failed",)]  # not sent again unasked
    target.run("migrate", "--check")
    assert editions(target) == BEFORE


def test_a_bad_file_is_refused_and_nothing_is_stored(install, file):
    install("records").run("backup", file)
    good = file.read_bytes()
    header, *body, seal = gzip.decompress(good).splitlines(keepends=True)
    middle = len(good) // 2
    players = body.index(next(line for line in body if b'"table":"players.player"' in line))
    bad_files = [
        (b"", "is not a Klassement backup"),
        (b"id,name\n1,Ann\n", "is not a Klassement backup"),
        (good[:middle], "damaged"),
        (good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :], "damaged"),
        (gzip.compress(b"".join([header, *body])), "damaged"),
        (gzip.compress(b"".join([header, *body, seal]).replace(b"1800", b"2800")), "damaged"),
        (sealed([header.replace(b'"version":1', b'"version":2'), *body]), "later release"),
        (sealed([header.replace(b"0001_initial", b"0999_future"), *body]), "later release"),
        (sealed([header, *body[:players], *body[players + 2 :]]), "The database refused"),
    ]
    target = install("tables")
    empty = everything(target)
    for content, cause in bad_files:
        file.write_bytes(content)
        assert cause in target.refusal("restore", file)
    assert "Cannot read" in target.refusal("restore", file.with_name("missing"))
    assert everything(target) == empty


def test_a_database_that_is_in_use_is_refused(install, file):
    site = install("records")
    site.run("backup", file)
    site.run("run_due")
    assert "not empty" in site.refusal("restore", file)
    assert editions(site) == AFTER


def test_a_database_that_was_only_served_is_still_empty(install, file):
    install("records").run("backup", file)
    target = install("tables")
    target.run("run_due")
    assert target.count("lists_notice")
    target.run("restore", file)
    assert target.count("players_player") == records.MEMBERS


def test_a_backup_replaces_nothing_but_a_backup(install, file):
    site = install("tables")
    file.write_text("Minutes of the general meeting")
    assert "is not a backup" in site.refusal("backup", file)
    assert file.read_text() == "Minutes of the general meeting"
    assert "Cannot write" in site.refusal("backup", file.parent / "no folder" / "file")


def leave_gaps_and_news():
    from ratings.base.models import Upload
    from ratings.lists.models import RatingDate

    for _ in range(3):
        last = Upload.store("refused.csv", b"").pk
    Upload.objects.filter(name="refused.csv").delete()
    assert RatingDate.objects.update(organisers_untold=True)
    print(last)


def print_next_upload():
    from ratings.base.models import Upload

    print(Upload.store("new.csv", b"").pk)


def test_a_restore_gives_no_id_out_again_and_repeats_no_news(install, file):
    """The log and `ErasedName.checked_upload` still hold the ids of deleted rows."""
    first, second = install("records"), install("tables")
    last = int(first.call(leave_gaps_and_news))
    first.run("backup", file)
    second.run("restore", file)
    assert int(second.call(print_next_upload)) == last + 1
    assert second.count("lists_ratingdate WHERE organisers_untold") == 0
