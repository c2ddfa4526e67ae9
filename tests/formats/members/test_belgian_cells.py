"""One bad cell in the Belgian list costs that cell, and gets a warning."""

import struct
from dataclasses import replace

import pytest

from ratings.formats.members.reading import read_members
from ratings.words import Refusal

FIELDS = {
    "MATRICULE": ("N", b"   901"),
    "NOM_PRENOM": ("C", b"Arlen, Tove "),
    "SEXE": ("C", b"F"),
    "CLUB": ("N", b" 11"),
    "DATE_NAISS": ("D", b"19800304"),
    "ELO_CALCUL": ("N", b"1750"),
    "PART_CALCU": ("N", b"  40"),
    "SUPPRESS": ("L", b"F"),
}


def dbase(*rows):
    """A dBase III file. Each row gives the bytes of the cells that differ from `FIELDS`."""
    width = 1 + sum(len(cell) for _, cell in FIELDS.values())
    data = struct.pack("<4BIHH20x", 3, 89, 1, 1, len(rows), 33 + 32 * len(FIELDS), width)
    for name, (kind, cell) in FIELDS.items():
        data += struct.pack("<11sc4xB15x", name.encode(), kind.encode(), len(cell))
    data += b"\r"
    for number, row in enumerate(rows, 901):
        row = {"MATRICULE": b"%6d" % number, **row}
        data += b" " + b"".join(row.get(name, cell) for name, (_, cell) in FIELDS.items())
    return data + b"\x1a"


@pytest.mark.parametrize(
    ("column", "cell", "field", "named"),
    [
        ("DATE_NAISS", b"19500000", "birth_year", "birthday"),
        ("ELO_CALCUL", b"1\xe5\x02?", "rating", "elo"),
        ("ELO_CALCUL", b"9999", "rating", "elo"),
        ("PART_CALCU", b" 4O ", "games", "games"),
        ("CLUB", b"\x01\x02x", "club", "club"),
    ],
)
def test_one_bad_cell(column, cell, field, named):
    (sound, spoilt), findings = read_members(dbase({}, {column: cell}))
    assert (sound.rating, sound.birth_year, sound.games, sound.club) == (1750, 1980, 40, "11")
    assert spoilt == replace(sound, member_id="902", line=2, **{field: None})
    assert [(each.grade, str(each)) for each in findings] == [
        ("warning", f"Line 2: For id 902, these cells cannot be read, and were left out: {named}.")
    ]


def test_a_bad_id_costs_the_row_and_most_ids_the_file():
    bad = {"MATRICULE": b"  9\xe5x "}
    members, (finding,) = read_members(dbase({}, bad, {}))
    assert ([each.member_id for each in members], finding.line) == (["901", "903"], 2)
    with pytest.raises(Refusal, match="damaged"):
        read_members(dbase({}, bad, bad))


def test_many_warnings_are_counted():
    members, findings = read_members(dbase(*[{"DATE_NAISS": b"19500000"}] * 30))
    assert (len(members), len(findings)) == (30, 26)
    assert str(findings[-1]).endswith("cannot be read: 5.")
