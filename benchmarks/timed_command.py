"""Run inside an installation: what a command costs once Python has started and loaded it.

The command's own output is thrown away, and the figures are printed as JSON.
"""

import json
import os
import re
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class


def peak_megabytes() -> float:
    """Not from `getrusage`, whose peak includes that of the process that started this one."""
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) / 1024


def main(name: str, *arguments: str) -> None:
    django.setup()
    command = load_command_class(get_commands()[name], name)
    loaded, began = peak_megabytes(), time.perf_counter()
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        command.run_from_argv(["klassement", name, *arguments])
    print(json.dumps([time.perf_counter() - began, peak_megabytes() - loaded, peak_megabytes()]))


if __name__ == "__main__":
    main(*sys.argv[1:])
