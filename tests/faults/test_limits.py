"""Files just past each stated limit, sent to a site that may use 512 MB of memory."""

import io
import re
import shutil
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlsxwriter

from ratings.formats.limits import MEGABYTE
from tests.processes.installation import MANAGE
from tests.processes.records import ORGANISER, PASSWORD, TODAY, games_file
from tests.processes.visitor import Visitor

HEADER = b"date,white,black,result\n"


def too_many_bytes():
    return HEADER + b" " * 20 * MEGABYTE


def too_many_players():
    return games_file("Open", TODAY, first=100, games=10_001)


def too_many_games():
    pairs = ((white, 1001 + black) for white in range(1, 1001) for black in range(501))
    return HEADER + "".join(f"{TODAY},{white},{black},1-0\n" for white, black in pairs).encode()


def too_large_unpacked():
    plain, packed = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain) as workbook:
        workbook.add_worksheet().write_row(0, 0, HEADER.decode().split(","))
    with ZipFile(plain) as source, ZipFile(packed, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            with target.open(name, "w") as member:
                member.write(source.read(name))
                for _ in range(201 if name.endswith("sheet1.xml") else 0):
                    member.write(b" " * MEGABYTE)
    return packed.getvalue()


CASES = [
    ("bytes.csv", too_many_bytes, "larger than the limit of 20 MB"),
    ("players.csv", too_many_players, "more than the limit of 20000 players"),
    ("games.csv", too_many_games, "more than the limit of 500000 games"),
    ("unpacked.xlsx", too_large_unpacked, "larger than the limit of 200 MB"),
]


def test_each_limit_is_a_refusal_within_512_megabytes(install):
    if not shutil.which("prlimit"):
        pytest.skip("This system has no prlimit, to cap memory with")
    site = install("records")
    # The cap counts address space, which threads reserve in large pieces that they never use.
    site.environment |= {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}
    capped = ["prlimit", f"--as={512 * MEGABYTE}", f"--stack={MEGABYTE}"]
    server = site.start(*capped, *MANAGE, "serve", "--port", "0")
    address = server.wait_to_say(r"Klassement is at (\S+)/").group(1)
    organiser = Visitor(address).sign_in(ORGANISER, PASSWORD)
    for name, make, cause in CASES:
        page = organiser.upload(name, make())
        assert re.search(f'role="alert">[^<]*{cause}', page.text), f"{name}: {page}"
    assert [site.count("base_upload"), site.count("tournaments_report")] == [0, 0]
    assert "Traceback" not in site.logs()
