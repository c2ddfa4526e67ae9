"""The backup file: gzipped lines of JSON.

A header comes first. Each table is then an object that names it, followed by lists of rows.
The last line holds the SHA-256 of all the lines before it.
"""

import gzip
import hashlib
import json
import os
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from ratings.words import Refusal, say

FORMAT_VERSION = 1
SIGNATURE = b'{"format":"klassement-backup",'
SEAL = b'{"sha256":'
DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error)


def write_archive(path: Path, header: dict[str, Any], parts: Iterable[Any]) -> None:
    """Write the backup and read it back, before it gets its name. Only its owner can read it."""
    first = {"format": "klassement-backup", "version": FORMAT_VERSION, **header}
    try:
        if path.exists() and not _may_overwrite(path):
            raise Refusal(say("{path} exists and is not a backup. Choose another name.", path=path))
        with NamedTemporaryFile(
            dir=path.parent, prefix=f"{path.name}.", suffix=".partial", delete=False
        ) as file:
            try:
                with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
                    packed.writelines(_sealed(first, parts))
                file.flush()
                os.fsync(file.fileno())
                file.close()
                _read_back(Path(file.name))
                Path(file.name).replace(path)
            finally:
                Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(say("Cannot write {path}: {why}.", path=path, why=error.strerror)) from error


def check_archive(path: Path) -> dict[str, Any]:
    """Read the whole file, and return its header if it is sound."""
    lines = checked_lines(path)
    header = next(lines)
    for _ in lines:
        pass
    return dict(json.loads(header))


def read_parts(path: Path) -> Iterator[Any]:
    lines = checked_lines(path)
    next(lines)
    return map(json.loads, lines)


def _read_back(path: Path) -> None:
    try:
        check_archive(path)
    except Refusal as damage:
        cause = say("The backup was damaged as soon as it was written. The disk may be failing.")
        raise Refusal(cause) from damage


def _may_overwrite(path: Path) -> bool:
    return path.is_file() and (not path.stat().st_size or _starts_as_backup(path))


def _starts_as_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as packed:
            return packed.read(len(SIGNATURE)) == SIGNATURE
    except DAMAGE:
        return False


def _sealed(header: dict[str, Any], parts: Iterable[Any]) -> Iterator[bytes]:
    checksum = hashlib.sha256(_line(header))
    yield _line(header)
    for line in map(_line, parts):
        checksum.update(line)
        yield line
    yield _line({"sha256": checksum.hexdigest()})


def _line(part: Any) -> bytes:
    return json.dumps(part, separators=(",", ":"), default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def checked_lines(path: Path) -> Iterator[bytes]:
    """Yield the header and the parts as they are written. Damage is refused."""
    damaged = Refusal(say("{path} is damaged or cut short. Use another backup.", path=path))
    checksum = hashlib.sha256()
    try:
        if not _starts_as_backup(path):
            raise Refusal(say("{path} is not a Klassement backup, or is damaged.", path=path))
        with gzip.open(path) as packed:
            line = packed.readline()
            if json.loads(line).get("version") != FORMAT_VERSION:
                raise Refusal(say("{path} needs a later release of Klassement.", path=path))
            while line and not line.startswith(SEAL):
                checksum.update(line)
                yield line
                line = packed.readline()
            if line != _line({"sha256": checksum.hexdigest()}) or packed.read(1):
                raise damaged
    except (*DAMAGE, ValueError) as error:
        raise damaged from error
    except OSError as error:
        raise Refusal(say("Cannot read {path}: {why}.", path=path, why=error.strerror)) from error
