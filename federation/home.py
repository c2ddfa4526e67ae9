"""The folder that holds an installation's database and secret key."""

import secrets
from pathlib import Path

from filelock import FileLock


def stored_secret_key(home: Path) -> str:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
