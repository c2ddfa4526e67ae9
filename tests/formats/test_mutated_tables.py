"""However a table or list is damaged, reading it gives a result or a Refusal."""

import io
import random
from zipfile import ZipFile

import pytest

from ratings.formats.adjustments_table import read_adjustments
from ratings.formats.exports.belgian import write_belgian_list
from ratings.formats.exports.fide import write_fide_txt, write_fide_xml
from ratings.formats.members.fide import read_fide_list
from ratings.formats.members.reading import read_members
from ratings.formats.parsing.grid import read_grids
from ratings.formats.results.tables.games import read_games_table
from ratings.formats.results.tables.placings import read_placings_table
from ratings.words import Refusal
from tests.formats.tables import (
    ONE_ADJUSTMENT,
    ROWS,
    SAVED_GAMES,
    SAVED_MEMBERS,
    THREE_PLACINGS,
    csv_of,
    written,
)
from tests.shared import shared_path

ROUNDS = 300
PIECES = [*'",;\n\r\t\0-./½²٣{', "", "9" * 30, "9" * 5000, "1e999", "bye", "31/02/0000", "00000000"]


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(min(len(data), chance.choice([900, len(data)])) + 1)
        piece = chance.choice([chance.choice(PIECES).encode(), chance.randbytes(1)])
        data = data[:at] + piece + data[at + chance.choice([0, 3, len(piece), len(piece)]) :]
    return data[: chance.randrange(len(data) + 1)] if chance.random() < 0.1 else data


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return archive.read(archive.namelist()[0])


def games(data):
    return list(filter(None, map(read_games_table, read_grids(data))))


def placings(data):
    return list(filter(None, map(read_placings_table, read_grids(data))))


def fide(data):
    return list(read_fide_list(io.BytesIO(data)))


CASES = {
    "games": (games, SAVED_GAMES["dutch, with pages"]),
    "placings": (placings, THREE_PLACINGS.encode()),
    "players": (read_members, SAVED_MEMBERS["dutch"]),
    "list": (read_members, csv_of(ROWS)),
    "zip": (read_members, written(write_belgian_list)),
    "sqlite": (read_members, unzipped(written(write_belgian_list))),
    "adjustments": (read_adjustments, ONE_ADJUSTMENT.encode()),
    "fide txt": (fide, "".join(write_fide_txt(ROWS)).encode()),
    "fide xml": (fide, "".join(write_fide_xml(ROWS)).encode()),
}


def refusals(read, data, rounds=ROUNDS):
    assert read(data)
    chance, messages = random.Random(1), []
    for _ in range(rounds):
        try:
            read(mutated(data, chance))
        except Refusal as refusal:
            messages.append(str(refusal))
    return messages


@pytest.mark.parametrize("case", CASES)
def test_tables_and_lists(case):
    assert refusals(*CASES[case])


def test_a_workbook():
    assert refusals(games, SAVED_GAMES["french workbook"], ROUNDS // 20)


def test_a_dbase_list():
    data = shared_path("samples", "members", "player_dbf_202204.zip").read_bytes()
    assert refusals(read_members, unzipped(data), ROUNDS // 6)
