"""Telling whether two backups hold the same records, from the files themselves."""

import hashlib
import json
from pathlib import Path

from federation.backup.archive import checked_lines
from federation.backup.schema import ROUTINE

PASSING_COLUMNS = {
    "auth.user": {"last_login"},
    "lists.hold": {"told_at"},
    "organisers.token": {"last_used_on"},
    "otp_totp.totpdevice": {
        *("last_t", "drift", "last_used_at"),
        *("throttling_failure_count", "throttling_failure_timestamp"),
    },
    "tournaments.report": {"is_clean", "doubt_count"},
}
"""These change when someone only signs in, looks, or is reminded."""


def fingerprint(path: Path) -> str:
    """Digest all but what routine work and visits change. A damaged file is refused."""
    lines = checked_lines(path)
    digest = hashlib.sha256(str(json.loads(next(lines))["migrations"]).encode())
    table, columns = "", []
    for line in lines:
        if line.startswith(b"{"):
            heading = json.loads(line)
            table, passing = heading["table"], PASSING_COLUMNS.get(heading["table"], set())
            columns = [at for at, name in enumerate(heading["fields"]) if name not in passing]
            digest.update(line)
        elif table in PASSING_COLUMNS:
            for row in json.loads(line):
                digest.update(json.dumps([row[at] for at in columns]).encode())
        elif table not in ROUTINE:
            digest.update(line)
    return digest.hexdigest()
