"""The folder that holds an installation's database and secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

from federation.environment import wrong_setting


def writable(home: Path) -> Path:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        wrong_setting("KLASSEMENT_HOME", f"The folder {home} cannot be made: {error.strerror}.")
    if not os.access(home, os.W_OK):
        wrong_setting("KLASSEMENT_HOME", f"This user may not write in {home}.")
    return home


def stored_secret_key(home: Path) -> str:
    path = writable(home) / "secret_key"
    with FileLock(home / "secret_key.lock"):
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
