"""Keeps a small federation as this release stores it, which every later release must open.

Run it once for each release, and commit the two files: python -m tests.releases.make_fixtures
"""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

from federation import VERSION
from tests.processes.installation import Installation


def make_fixtures(folder):
    backup, database = folder / f"{VERSION}.backup", folder / f"{VERSION}.sqlite3.gz"
    with TemporaryDirectory() as scratch:
        site = Installation(Path(scratch, "home"))
        site.run("migrate")
        site.run("demo", "--players", "80", "--periods", "3", "--seed", "1")
        site.query("UPDATE auth_user SET password = '!'")
        site.run("backup", backup)
        # This copy has no free pages, where the old password hashes might linger.
        site.query(f"VACUUM INTO '{scratch}/copy'")
        database.write_bytes(gzip.compress(Path(scratch, "copy").read_bytes(), mtime=0))
    return backup, database


if __name__ == "__main__":
    for made in make_fixtures(Path(__file__).resolve().parent):
        print(f"{made.name}: {made.stat().st_size:,} bytes")
