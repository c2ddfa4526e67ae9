import gzip

import pytest
import time_machine
from django.db.migrations.loader import MigrationLoader

from federation.backup.archive import check_archive
from tests.paths import ROOT
from tests.processes.brake import Brake

RECORDS_A_MIGRATION = r'INSERT INTO "django_migrations"'


@pytest.fixture
def old_site(install):
    site = install("nothing", "sqlite")
    database = ROOT / "tests/releases/1.0.0.sqlite3.gz"
    site.sqlite_file.write_bytes(gzip.decompress(database.read_bytes()))
    return site


def upgrade_and_do_chores():
    from django.core.management import call_command

    from federation.chores import do_chores

    with time_machine.travel("2025-02-10 12:00Z"):
        call_command("migrate", verbosity=0, no_backup=True)
        assert do_chores() == []


def test_every_migration_can_run_in_one_transaction():
    assert [key for key, each in MigrationLoader(None).graph.nodes.items() if not each.atomic] == []


def test_serve_backs_up_an_old_release_and_then_the_day(old_site, install):
    migrations, games = old_site.count("django_migrations"), old_site.count("tournaments_game")
    folder = old_site.home / "backups"
    folder.write_text("in the way")
    refusal = old_site.refusal("serve", "--port", "0")
    assert f"Cannot write {folder}" in refusal
    assert "migrate --no-backup" in refusal
    assert old_site.count("django_migrations") == migrations
    folder.unlink()
    server = old_site.start_command("serve", "--port", "0", DAILY_BACKUP="")
    server.wait_until(lambda: len(list(folder.glob("*.backup"))) == 2, "the day's backup")
    server.kill_with_children()
    before, after = sorted(folder.glob("*.backup"))
    assert before.name.endswith("-0001-before-upgrade.backup")
    assert str(before) in server.output()
    assert len(check_archive(before)["migrations"]) == migrations
    assert len(check_archive(after)["migrations"]) > migrations
    target = install("nothing")
    target.run("restore", before)
    assert target.count("tournaments_game") == games
    assert "agree with their digests" in target.run("verify")
    assert not (target.home / "backups").exists()


def test_run_due_touches_nothing_before_the_upgrade(old_site):
    refusal = old_site.refusal("run_due", DAILY_BACKUP="")
    assert refusal.count("\n") == 1 and "Run `migrate` first" in refusal
    assert not (old_site.home / "backups").exists()


def test_an_upgrade_that_is_killed_leaves_the_old_release_whole(old_site):
    schema = "SELECT sql FROM sqlite_master ORDER BY name"
    before, brake = old_site.query(schema), Brake(old_site)
    brake.set(RECORDS_A_MIGRATION, occurrence=5)
    migrating = old_site.start_command("migrate", "--no-backup")
    brake.wait()
    migrating.kill_with_children()
    assert old_site.query(schema) == before
    assert not (old_site.home / "backups").exists()


def test_a_first_migration_that_is_killed_is_done_again(install):
    site = install("nothing")
    brake = Brake(site)
    brake.set(RECORDS_A_MIGRATION, occurrence=2)
    first = site.start_command("migrate")
    brake.wait()
    first.kill_with_children()
    brake.release()
    site.run("migrate")
    assert site.count("lists_ratinglist") == 1
    assert not (site.home / "backups").exists()


def test_tables_that_were_never_recorded_are_made_again_only_if_they_are_empty(install):
    site = install("tables")
    site.query("CREATE TABLE minutes AS SELECT 1 AS page")
    site.query("DELETE FROM django_migrations WHERE app = 'sessions'")
    site.query(
        "INSERT INTO base_upload (name, sha256, sent_at, erased, content) "
        "VALUES ('a', '', '2024-05-15', false, '')"
    )
    assert "already exists" in site.refusal("migrate")
    assert site.count("base_upload") == len(list(site.home.glob("backups/*.backup"))) == 1
    site.query("DELETE FROM base_upload")
    site.run("migrate")
    assert [site.count(each) for each in ("lists_ratinglist", "auth_group", "minutes")] == [1, 3, 1]


def test_the_first_run_after_an_upgrade_loses_no_draft_and_mails_nobody(install):
    site = install("nothing", "sqlite")
    database = ROOT / "tests/releases/1.0.0-at-work.sqlite3.gz"
    site.sqlite_file.write_bytes(gzip.decompress(database.read_bytes()))
    kept = ["tournaments_report WHERE state = 'draft'", "base_upload WHERE name = 'members.csv'"]
    before = list(map(site.count, kept))
    site.call(upgrade_and_do_chores)
    assert all(before) and list(map(site.count, kept)) == before
    assert site.count("base_mail") == 0
