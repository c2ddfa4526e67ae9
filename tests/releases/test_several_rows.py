"""Upgrading release 1.0.0 with several rows in tables where its fixtures have one or none."""

import gzip
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
NOTED = "base_change WHERE CAST(what AS text) LIKE '%left unsent for 90 days%'"


@pytest.fixture
def old_site(install):
    site = install("nothing", "sqlite")
    packed = (FOLDER / "1.0.0-at-work.sqlite3.gz").read_bytes()
    site.sqlite_file.write_bytes(gzip.decompress(packed))
    site.query(
        """
        INSERT INTO tournaments_dispute
            (game_id, name, email, language, text, opened_at, answer, sender_digest)
        SELECT id, 'Ann', 'ann@example.org', 'en', 'A draw.', '2024-08-01 12:00:00', '', ''
        FROM tournaments_game LIMIT 3
        """
    )
    site.query(
        "UPDATE tournaments_report SET state = 'draft', received_at = NULL WHERE state = 'returned'"
    )
    return site


def test_each_dispute_gets_a_key_and_each_draft_its_time(old_site, install):
    drafts = old_site.count("tournaments_report WHERE state = 'draft' AND received_at IS NULL")
    assert drafts > 1
    old_site.run("migrate")
    (backup,) = (old_site.home / "backups").glob("*-before-upgrade.backup")
    restored = install("nothing")
    restored.run("restore", backup)
    for site in (old_site, restored):
        disputes = site.query("SELECT key FROM tournaments_dispute WHERE text = 'A draw.'")
        assert len(set(disputes) - {(None,)}) == 3
        assert site.count(NOTED) == drafts
