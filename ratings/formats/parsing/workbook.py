"""XLSX, XLS and ODS workbooks."""

import io
import json
import subprocess
import sys
from pathlib import Path

from ratings.formats.limits import MEGABYTE, Limits
from ratings.formats.parsing.archives import ZIP_START, holds_workbook, open_zip, unpacked_size
from ratings.words import Refusal, say

XLS_START = b"\xd0\xcf\x11\xe0"
SCRIPT = Path(__file__).with_name("workbook_process.py")
BASE_MEMORY = 200 * MEGABYTE
MEMORY_PER_BYTE = 12
BASE_SECONDS = 30


def is_workbook(data: bytes) -> bool:
    """Tell whether the data may be a workbook. Any zip file may, until it is opened."""
    return data.startswith((ZIP_START, XLS_START))


def read_sheets(data: bytes, limits: Limits) -> list[tuple[str, str]]:
    """Return each visible sheet's name, and its cells as CSV with a line for each row."""
    size = _unpacked_size(data, limits) if data.startswith(ZIP_START) else len(data)
    command = [sys.executable, "-P", str(SCRIPT), str(BASE_MEMORY + MEMORY_PER_BYTE * size)]
    seconds = BASE_SECONDS + size // MEGABYTE
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=seconds, check=True)
    except subprocess.SubprocessError as fault:
        raise Refusal(
            say(
                "This workbook cannot be read: it is damaged, has a password, or has cells far "
                "outside its table. Copy the table to a new workbook, or save it as CSV."
            )
        ) from fault
    return [(name, text) for name, text in json.loads(done.stdout)]


def _unpacked_size(data: bytes, limits: Limits) -> int:
    with open_zip(io.BytesIO(data), limits) as archive:
        if not holds_workbook(archive):
            raise Refusal(
                say("This zip file is not a workbook. Unpack it, and use the file that is inside.")
            )
        return unpacked_size(archive)
