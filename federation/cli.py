"""The `klassement` command, which is also `manage.py`."""

import io
import os
import secrets
import sys

from django.core.management import execute_from_command_line

from federation import VERSION

NEED_NO_INSTALLATION = {"rate", "check_report", "help", "--help", "-h"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(VERSION)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")
    if len(sys.argv) == 1 or sys.argv[1] in NEED_NO_INSTALLATION:
        # With these two given, the settings leave the data folder alone.
        os.environ.update(DATABASE_URL="sqlite:///:memory:", SECRET_KEY=secrets.token_urlsafe(50))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A list sent to a file holds every name, whatever the system's own encoding is.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        execute_from_command_line(sys.argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # As in `export_list | head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
