"""The backups that the site keeps in its data folder, and how the last try at one went."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import connection

from ratings.words import Message

BEFORE_UPGRADE = "-before-upgrade"
STATUS_BYTES = 4000


@dataclass(frozen=True, order=True)
class KeptBackup:
    number: int
    """Counts up, and so gives the order whatever the clock does."""
    day: date
    before_upgrade: bool = False

    @property
    def name(self) -> str:
        ending = BEFORE_UPGRADE if self.before_upgrade else ""
        return f"{database_name()}-{self.day}-{self.number:04}{ending}.backup"

    @property
    def path(self) -> Path:
        return backup_folder() / self.name

    @property
    def size(self) -> int:
        return self.path.stat().st_size


def backup_folder() -> Path:
    return settings.HOME / "backups"


def database_name() -> str:
    """Return the start of each file's name, which keeps a trial database's backups apart."""
    return re.sub(r"\W", "_", Path(connection.settings_dict["NAME"]).stem)


def writes_daily_backups() -> bool:
    return settings.DAILY_BACKUP and connection.vendor == "sqlite"


def kept_backups() -> list[KeptBackup]:
    """List the backups, oldest first. A file with any other name is not the site's."""
    pattern = re.compile(rf".*-(\d{{4}}-\d\d-\d\d)-(\d+)({BEFORE_UPGRADE})?\.backup")
    found = []
    with suppress(OSError):
        for path in backup_folder().iterdir():
            if match := pattern.fullmatch(path.name):
                with suppress(ValueError):
                    backup = KeptBackup(int(match[2]), date.fromisoformat(match[1]), bool(match[3]))
                    if backup.name == path.name and path.is_file():
                        found.append(backup)
    return sorted(found)


@dataclass
class BackupStatus:
    """It is kept outside the database, which may be unwritable just when there is news."""

    checked_on: date | None = None
    """The last day on which the backup named `checked` was sound, and had all the records."""
    checked: str = ""
    addresses: list[str] = field(default_factory=list)
    """Whom to tell if the database cannot be read."""
    problem: Message | None = None
    told_on: date | None = None

    @classmethod
    def load(cls) -> "BackupStatus":
        try:
            checked_on, checked, addresses, problem, told_on = json.loads(
                _status_file().read_bytes()
            )
            return cls(
                checked_on and date.fromisoformat(checked_on),
                checked,
                addresses,
                problem and Message.from_json(problem),
                told_on and date.fromisoformat(told_on),
            )
        except (OSError, ValueError):
            return cls()

    def save(self) -> None:
        """Write over the old bytes, which a full disk still allows."""
        problem = self.problem and self.problem.to_json()
        values = [self.checked_on, self.checked, self.addresses, problem, self.told_on]
        text = json.dumps(values, default=str)
        with os.fdopen(os.open(_status_file(), os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(text.encode().ljust(STATUS_BYTES))
            file.truncate()

    def current_on(self, backup: KeptBackup) -> date:
        """Return the last day on which the records are known to have been as in this backup."""
        return self.checked_on if self.checked_on and self.checked == backup.name else backup.day


def _status_file() -> Path:
    return settings.HOME / f"{database_name()}-backups.json"
