import io

import pytest

from ratings.formats.members.fide import is_fide_list, read_fide_list
from ratings.formats.members.reading import read_members
from ratings.words import Refusal
from tests.formats.workbooks import zipped
from tests.shared import shared_path

COMBINED, BLITZ, XML = (
    "players_combined_excerpt.txt",
    "blitz_2013_04_excerpt.txt",
    "players_2012_excerpt.xml",
)


def sample(name):
    return shared_path("samples", "fide_list", name).read_bytes()


def read(data, filename=""):
    stream = io.BytesIO(data)
    assert is_fide_list(stream)
    return list(read_fide_list(stream, filename))


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        (COMBINED, 200, ("419214", "ENG", None, 1736, 1587, None)),
        (BLITZ, 100, ("5027942", "IND", 1998, None, None, 1800)),
        (XML, 11, ("13401319", "AZE", 1985, 2729, 2760, 2701)),
    ],
)
def test_real_lists_zipped_or_not(name, count, first):
    rows = read(sample(name), name)
    row = rows[0]
    ratings = (row.fide_rating, row.fide_rapid_rating, row.fide_blitz_rating)
    assert (len(rows), (row.fide_id, row.federation, row.birth_year, *ratings)) == (count, first)
    assert read(zipped({name: sample(name)})) == rows


@pytest.mark.parametrize("name", [COMBINED, XML])
def test_a_list_that_is_cut_off_is_refused(name):
    with pytest.raises(Refusal, match="cut off"):
        read(sample(name)[:-50])


def test_it_is_not_taken_for_a_file_of_members():
    with pytest.raises(Refusal, match="This is a FIDE list"):
        read_members(sample(COMBINED))


def test_entities_are_not_expanded():
    with pytest.raises(Refusal, match="damaged"):
        read(b'<!DOCTYPE a [<!ENTITY b "c">]><playerslist>&b;</playerslist>')


def test_other_files_are_not_fide_lists():
    assert not is_fide_list(io.BytesIO(b"ID Number,Name,Fed\n1,An,BEL"))
    assert not is_fide_list(io.BytesIO(b"PK\x03\x04 damaged"))


@pytest.mark.parametrize("line_end", [b"\n", b"\r"])
def test_any_line_end_and_the_stream_stays_open(line_end):
    stream = io.BytesIO(line_end.join([*sample(COMBINED).splitlines(), b""]))
    assert list(read_fide_list(stream)) == read(sample(COMBINED))
    assert not stream.closed
