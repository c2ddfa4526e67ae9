"""Reading settings from the environment. A wrong one stops the program, and is named."""

import os
import secrets
import warnings
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

import environ
from filelock import FileLock

SWITCHES = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "off", "0"], False
)


def wrong_setting(name: str, advice: str) -> NoReturn:
    """Exit, since gunicorn and Celery would bury an exception in a traceback.

    The value is never shown: it may hold a password.
    """
    raise SystemExit(f"The setting {name} is wrong. {advice}")


class Environment(environ.Env):
    """Reads settings strictly. An empty value counts as unset, and `$` is not expanded."""

    names_read: set[str] = set()

    def get_value(self, var: str, cast: Any = None, default: Any = None, **_: Any) -> Any:
        self.names_read.add(var)
        value = os.environ.get(var, "").strip()
        if not value:
            return default
        if cast is bool:
            if value.lower() not in SWITCHES:
                wrong_setting(var, "Write true or false.")
            return SWITCHES[value.lower()]
        if cast is int and not value.isdecimal():
            wrong_setting(var, "Write a whole number.")
        if cast is list:
            return value.replace(",", " ").split()
        return self.parse_value(value, cast)

    def positive(self, name: str, default: int) -> int:
        return self.int(name, default=default) or wrong_setting(name, "Write a number above 0.")

    def choice(self, name: str, choices: Collection[str], default: str) -> str:
        value = self.str(name, default=default)
        if value not in choices:
            wrong_setting(name, f"Write one of: {', '.join(choices)}.")
        return value

    def address(self, name: str, schemes: Collection[str], example: str, default: str = "") -> str:
        value = self.str(name, default=default)

        def parse(url: str) -> None:
            parts = urlsplit(url)
            if parts.scheme not in schemes or "://" not in url or parts.port == 0:
                raise ValueError

        if value:
            checked(name, value, parse, f"Write it as {example}, with any # or / in %-form.")
        return value


def checked(name: str, value: str, parse: Callable[[str], Any], advice: str) -> Any:
    """Return the parsed value, or exit with `advice` if parsing fails."""
    try:
        with warnings.catch_warnings(action="error", category=UserWarning):
            return parse(value)
    except (ValueError, LookupError, OSError, UserWarning):
        wrong_setting(name, advice)


def writable(home: Path) -> Path:
    """Make the folder that holds the database and the secret key, or exit."""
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
